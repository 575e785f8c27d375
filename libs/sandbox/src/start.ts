import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { access, constants } from 'node:fs/promises';
import { basename, delimiter, resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '@onduty/config';
import { untilAborted } from '@onduty/net';
import { exited, type Backend, type Spawned } from './backends/backend.js';
import { prepareSandbox } from './backends/choose.js';
import { processGroup } from './backends/process-group.js';
import type { Confinement } from './confinement.js';
import { freshDirectory, removeDirectory } from './directories.js';
import { assertHasFolders } from './folders.js';
import { layoutFor } from './layout.js';
import type { Proxy } from './proxy/proxy.js';

export interface Program {
  command: string[];
  /** It may write there. */
  directory: string;
  /** Where it starts, if not in `directory`. */
  cwd?: string;
  env: NodeJS.ProcessEnv;
  confinement: Confinement;
  /** Calls off a start that is still being prepared. */
  signal?: AbortSignal;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  /** Resolves once all that it started has ended, with what went wrong unless it exited with 0. */
  ended: Promise<string | undefined>;
  end: () => void;
  /** What its proxy has refused or could not reach. */
  complaint: () => string;
}

const GRACE_MS = 1000;

/** Starts a program without a shell, confined as the policy says. It ends with this process. */
export async function startProgram(program: Program): Promise<Started> {
  const { command, directory, cwd = directory, confinement, signal } = program;
  const { sandbox, workerEnv } = confinement;
  const [name = ''] = command;
  const backend = sandbox === false ? processGroup : await backendFor(workerEnv, signal);
  assertHasFolders(command, workerEnv);
  await assertRunnable(name, cwd, program.env);

  const temporary = await freshDirectory();
  let proxy: Proxy | undefined;
  const cleanUp = () => {
    proxy?.close();
    return removeDirectory(temporary);
  };
  try {
    if (sandbox && sandbox.hosts) {
      const { openProxy } = await import('./proxy/proxy.js');
      proxy = await openProxy(sandbox, program.env, temporary);
    }
    const env = { TMPDIR: temporary, ...program.env };
    const layout = () => layoutFor(confinement, [directory, temporary]);
    signal?.throwIfAborted();
    const launched = await backend({ command, directory: cwd, env, layout, proxy });
    const { child, ended, end } = supervise(basename(name), launched);
    const complaint = () => proxy?.complaint() ?? '';
    const explained = ended.then((fault) => fault && `${fault} ${complaint()}`.trim());
    return { child, ended: explained.finally(cleanUp), end, complaint };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

/** Whether anything but its container would keep a program in. */
export function isConfining({ sandbox, workerEnv }: Confinement): boolean {
  return sandbox !== false && readSettings(workerEnv).ONDUTY_SANDBOX !== 'container';
}

/** The sandbox may still be on its way from a mirror. */
async function backendFor(env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Backend> {
  const preparing = prepareSandbox(env);
  return (await (signal ? untilAborted(preparing, signal) : preparing)).backend;
}

/** Inside a sandbox, a program that is missing would look like one that failed. */
async function assertRunnable(name: string, cwd: string, env: Program['env']): Promise<void> {
  const folders = name.includes('/') ? [''] : (env.PATH ?? '/usr/bin:/bin').split(delimiter);
  let why = 'was not found';
  for (const folder of folders) {
    try {
      await access(resolve(cwd, folder, name), constants.X_OK);
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EACCES') why = 'could not be started (EACCES)';
    }
  }
  throw new Error(`The program ${name} ${why}.`);
}

function supervise(name: string, { child, signal }: Spawned): Omit<Started, 'complaint'> {
  let killing: NodeJS.Timeout | undefined;

  async function outcome(): Promise<string | undefined> {
    const closed = Promise.allSettled([finished(child.stdout), finished(child.stderr)]);
    await exited(child);
    clearTimeout(killing);
    // With no sandbox, a process that has left the group may hold the pipes open for ever.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();

    const { exitCode, signalCode } = child;
    if (signalCode !== null) return `${name} was ended by ${signalCode}.`;
    return exitCode ? `${name} exited with code ${exitCode}.` : undefined;
  }

  function end(): void {
    if (killing || child.exitCode !== null || child.signalCode !== null) return;
    signal('SIGTERM');
    killing = setTimeout(() => signal('SIGKILL'), GRACE_MS);
  }

  return { child, ended: outcome(), end };
}
