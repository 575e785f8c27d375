import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import type { Finding } from '@onduty/channels';
import { readSettings, type LoadedEmployee } from '@onduty/config';
import { reasonOf, type Executor, type Runner } from '@onduty/kernel';
import { isConfining } from '@onduty/sandbox';
import type { Check } from './employee.js';

type Agent = Extract<Runner, { kind: 'acp' }>;

const ADAPTERS = {
  'claude-code': { own: 'claude', adapter: '@agentclientprotocol/claude-agent-acp' },
  codex: { own: 'codex', adapter: '@agentclientprotocol/codex-acp' },
};
const NODE_FOR_CLAUDE = 22;

/** Those of this machine's pool. Each is started, with no key and no network, and asked who it is. */
export async function checkCodingAgents(
  employees: LoadedEmployee[],
  env: NodeJS.ProcessEnv,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const { id, config } of employees) {
    for (const [name, executor] of Object.entries(config.executors)) {
      const { runner, pool } = executor;
      if (runner.kind !== 'acp' || pool !== readSettings(env).ONDUTY_POOL) continue;
      const findings = [
        await checkProgram(runner, executor, env),
        await checkWorkspace(runner, env),
        ...(await checkLimits(runner, executor, env)),
      ];
      checks.push({ subject: `${id}'s ${name}`, findings });
    }
  }
  return checks;
}

async function checkProgram(
  agent: Agent,
  { sandbox }: Executor,
  env: NodeJS.ProcessEnv,
): Promise<Finding> {
  const [program = ''] = agent.command;
  const known = agent.preset && ADAPTERS[agent.preset];
  const install = known && `Run "npm install -g ${known.adapter}".`;
  if (basename(program) === known?.own) {
    const what = `command names ${program}, but must name the agent's ACP adapter`;
    return { status: 'problem', what, fix: `Remove command. ${install}` };
  }

  const node =
    agent.preset === 'claude-code' &&
    (await answerOf('node', ['-v'], { PATH: agent.env.PATH ?? env.PATH }));
  const oldNode =
    node && parseInt(node.slice(1)) < NODE_FOR_CLAUDE
      ? `The adapter needs Node.js ${NODE_FOR_CLAUDE}, and the PATH has ${node}`
      : undefined;
  const upgrade =
    "Put a newer one first on the worker's PATH, or name it and the adapter in command.";
  try {
    const { greet } = await import('@onduty/executors/acp');
    const { name, resumes } = await greet(agent, sandbox, env);
    if (oldNode && agent.command.length === 1)
      return { status: 'warning', what: oldNode, fix: upgrade };
    if (resumes) return { status: 'ok', what: `${name} answers` };
    return {
      status: 'warning',
      what: `${name} cannot resume, so it forgets its conversation at each question`,
    };
  } catch (error) {
    const fix = [install, oldNode && `${oldNode}. ${upgrade}`].filter(Boolean).join(' ');
    return { status: 'problem', what: reasonOf(error), fix: fix || undefined };
  }
}

async function checkWorkspace({ workspace }: Agent, env: NodeJS.ProcessEnv): Promise<Finding> {
  if (workspace === undefined) {
    return {
      status: 'warning',
      what: 'Each task begins in an empty folder',
      fix: 'Name a repository in workspace.',
    };
  }
  const { locateWorkspace } = await import('@onduty/executors/acp');
  try {
    const path = await locateWorkspace(workspace, env);
    const git = (...args: string[]) =>
      answerOf('git', ['-C', path, ...args], { PATH: env.PATH, HOME: env.HOME });
    if (!(await git('--version'))) return { status: 'problem', what: 'git is not on the PATH' };
    if (await git('rev-parse', '--verify', 'HEAD')) {
      return { status: 'ok', what: `A task that writes gets a worktree of ${path}` };
    }
    if (await git('rev-parse', '--git-dir'))
      return { status: 'problem', what: `${path} has no commit yet` };
    return { status: 'warning', what: `${path} is no git repository, so tasks change it directly` };
  } catch (error) {
    return { status: 'problem', what: reasonOf(error) };
  }
}

async function checkLimits(
  { preset, env: given }: Agent,
  { sandbox }: Executor,
  workerEnv: NodeJS.ProcessEnv,
): Promise<Finding[]> {
  if (!isConfining({ sandbox, writes: false, workerEnv })) {
    return [
      {
        status: 'warning',
        what: 'No sandbox holds its commands, so each needs an approval',
        fix: 'List those that may run in commands.approved.',
      },
    ];
  }
  if (!preset) {
    if (sandbox && sandbox.hosts?.length === 0) return [];
    return [
      {
        status: 'warning',
        what: 'Its own shell has its network, so each command there needs an approval, even the tests',
        fix: 'Turn that shell off, so that it uses the tool "run". If it needs no network, set sandbox.hosts to [].',
      },
    ];
  }
  const { keysOf } = await import('@onduty/executors/acp');
  if (keysOf(preset, given).length > 0) return [];
  const what = "Its env has no key, so it uses this user's login, which it must be able to save";
  return [
    {
      status: 'warning',
      what,
      fix: `Give it a key, or add ~/.${ADAPTERS[preset].own} to sandbox.writes.`,
    },
  ];
}

function answerOf(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  return promisify(execFile)(program, args, { env }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}
