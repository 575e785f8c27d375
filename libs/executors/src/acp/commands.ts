// An agent's process must reach its model, and whatever it starts could do the same. So the worker
// starts the agent's commands itself, each in a sandbox of its own.
import { addAbortListener } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { startProgram, type Program } from '@onduty/sandbox';
import type { Execution } from '../attempt.js';
import type { AcpRunner, Place } from './place.js';
import { userVariables } from './variables.js';

export type Surroundings = Pick<Program, 'cwd' | 'env' | 'confinement'>;

const KEPT_CHARACTERS = 20_000;
const DEFAULT_TIMEOUT_MS = 10 * 60_000;

/** Under the home folder. A command's output goes to the model, so it does not get to read them. */
const LOGINS = [
  ...['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker', '.netrc', '.git-credentials'],
  ...['.config/gh', '.config/gcloud', '.claude', '.claude.json', '.codex', '.gemini'],
];

/** The task's tree, and no network, beyond what the policy adds. */
export function confined({ commands }: AcpRunner, attempt: Execution, place: Place): Surroundings {
  const { sandbox, workerEnv } = attempt.confinement;
  const { HOME = homedir(), USER } = workerEnv;
  const { cwd, cache, own, writes, readOnly } = place;
  return {
    cwd,
    env: { ...attempt.environment(), HOME, USER, XDG_CACHE_HOME: cache, npm_config_cache: cache },
    confinement: {
      sandbox: sandbox !== false && {
        writes: [...writes, ...commands.writes],
        hosts: commands.hosts,
      },
      writes: false,
      workerEnv,
      own: [...own, cache],
      readOnly,
      hidden: LOGINS.map((name) => join(HOME, name)),
    },
  };
}

/** For an approved command: the user's files, logins and network, but not the agent's key. */
export function outside(attempt: Execution, { cwd, own, readOnly }: Place): Surroundings {
  const { sandbox, workerEnv } = attempt.confinement;
  const { SSH_AUTH_SOCK, HTTPS_PROXY, HTTP_PROXY, NO_PROXY } = workerEnv;
  const ways = { SSH_AUTH_SOCK, HTTPS_PROXY, HTTP_PROXY, NO_PROXY };
  return {
    cwd,
    env: { ...attempt.environment(), ...userVariables(workerEnv), ...ways },
    confinement: {
      sandbox: sandbox === false ? false : undefined,
      writes: true,
      workerEnv,
      own: SSH_AUTH_SOCK ? [...own, SSH_AUTH_SOCK] : own,
      readOnly,
    },
  };
}

/** Resolves with the end of its output, and what went wrong. */
export async function runShell(
  line: string,
  where: Surroundings & Pick<Program, 'directory'>,
  stopping: AbortSignal,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<{ output: string; fault?: string }> {
  const command = ['bash', '-c', line];
  const { child, ended, end } = await startProgram({ ...where, command, signal: stopping });
  const late = new AbortController();
  const timer = setTimeout(() => {
    late.abort();
    end();
  }, timeoutMs);
  const listener = addAbortListener(stopping, end);

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }
  child.stdin.end();
  const fault = await ended;
  clearTimeout(timer);
  listener[Symbol.dispose]();
  return {
    output,
    fault: fault && (late.signal.aborted ? `Stopped after ${timeoutMs} ms.` : fault),
  };
}
