import type { Finding } from '@onduty/channels';
import { readSettings, type LoadedEmployee } from '@onduty/config';
import {
  DEFAULT_POOL,
  reasonOf,
  runsProgram,
  sourcesOf,
  type Executor,
  type Sandbox,
} from '@onduty/kernel';
import { inFreshDirectory, prepareSandbox, startProgram } from '@onduty/sandbox';
import { sayOnStderr } from '../terminal.js';
import type { Check } from './employee.js';

interface Confined {
  name: string;
  pool?: string;
  sandbox?: Sandbox;
}

/** Tries this machine's sandbox, and the `sandbox` of each program in its pool. It runs none of them. */
export async function checkSandbox(
  employees: LoadedEmployee[],
  env: NodeJS.ProcessEnv,
): Promise<Check> {
  const subject = 'The sandbox';
  const { ONDUTY_POOL, ONDUTY_SANDBOX } = readSettings(env);
  const programs = employees
    .flatMap(programsOf)
    .filter(({ pool = DEFAULT_POOL, sandbox }) => pool === ONDUTY_POOL && sandbox !== false);

  let name;
  try {
    ({ name } = await prepareSandbox(env, sayOnStderr));
  } catch (error) {
    const [what = '', ...remedies] = reasonOf(error).split('\n');
    const status = programs.length > 0 ? 'problem' : 'warning';
    return { subject, findings: [{ status, what, fix: remedies.join(' ') }] };
  }

  const findings: Finding[] = [{ status: 'ok', what: `Programs run in ${name}` }];
  for (const { name, sandbox } of programs) {
    if (!sandbox) continue;
    const fault = await tryOut(sandbox, env).catch(reasonOf);
    if (fault) findings.push({ status: 'problem', what: `${name}: ${fault}` });
    if (sandbox.hosts && ONDUTY_SANDBOX === 'container') {
      const what = `${name}: only the container's network can hold it to sandbox.hosts`;
      findings.push({ status: 'warning', what });
    }
  }
  return { subject, findings };
}

function programsOf({ id, config }: LoadedEmployee): Confined[] {
  const executors = Object.entries(config.executors)
    .filter(([, executor]) => startsProgram(executor))
    .map(([name, executor]) => ({ ...executor, name: `${id}'s ${name}` }));
  const sources = Object.entries(config.routines).flatMap(([name, routine]) =>
    Object.values(sourcesOf(routine))
      .filter(runsProgram)
      .map((source) => ({ ...source, name: `${id}'s ${name}` })),
  );
  const tools = Object.entries(config.tools)
    .filter(([, { server }]) => 'command' in server)
    .map(([name, tool]) => ({ ...tool, name: `${id}'s ${name}` }));
  return [...executors, ...sources, ...tools];
}

function startsProgram({ runner, verify }: Executor): boolean {
  if (runner.kind === 'command' || runner.kind === 'acp' || typeof verify === 'object') return true;
  return runner.kind === 'agent' && Object.values(runner.mcp).some((server) => 'command' in server);
}

function tryOut(sandbox: Sandbox, workerEnv: NodeJS.ProcessEnv): Promise<string | undefined> {
  return inFreshDirectory(async (directory) => {
    const confinement = { sandbox, writes: false, workerEnv };
    const { ended } = await startProgram({ command: ['true'], directory, env: {}, confinement });
    return ended;
  });
}
