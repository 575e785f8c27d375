import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Server } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Executable } from '@onduty/embedded';
import { z } from 'zod';
import { SandboxError } from '../confinement.js';
import { type Backend, type Launch, type Spawned, signalGroup, spawned } from './backend.js';
import { mountsFor } from './mounts.js';

const [ARGS_FD, INFO_FD, BLOCK_FD, IPC_FD] = [3, 4, 5, 6];
/** A socket or a folder that was to be guarded may be gone by the time that it is mounted over. */
const SET_UP_TRIES = 3;

const ISOLATION = [
  ...['--unshare-user-try', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'],
  // The end of a PID namespace's first process ends all the others.
  ...['--die-with-parent', '--new-session'],
];

/** Each sandbox with a proxy has a network of its own, in which this port is free. */
const PROXY_PORT = 43_128;
/** Opens the port inside the sandbox and hands it to the worker, which serves it from outside. */
const OPEN_PORT = `const server = net.createServer().listen(${PROXY_PORT}, '127.0.0.1', () =>
  process.send('listening', server, () => process.exit()))`;
const WITH_PORT = [
  ...['/bin/sh', '-c'],
  `/usr/bin/env -i NODE_CHANNEL_FD=${IPC_FD} "$0" -e "$1" </dev/null && shift && exec "$@" ${IPC_FD}>&-`,
  ...[process.execPath, OPEN_PORT],
];

const Info = z.object({ 'child-pid': z.int().positive() });

/** Linux's namespaces, through bubblewrap. */
export function bubblewrap(bwrap: Executable): Backend {
  return async (launch) => {
    for (let tries = 1; ; tries++) {
      const started = await start(bwrap, launch, await optionsFor(bwrap, launch));
      if ('child' in started) return started;
      if (tries === SET_UP_TRIES) throw new SandboxError(started.complaint);
    }
  };
}

async function optionsFor(bwrap: Executable, launch: Launch): Promise<string[]> {
  const { directory, env, layout, proxy } = launch;
  const { readOnly, ...rest } = await layout();
  const variables = Object.entries({ ...env, ...proxy?.environment(PROXY_PORT) });
  const options = [
    ...ISOLATION,
    ...(proxy ? ['--unshare-net'] : []),
    ...(await mountsFor({ ...rest, readOnly: [...readOnly, bwrap.path] })),
    ...['--info-fd', String(INFO_FD), '--block-fd', String(BLOCK_FD)],
    ...['--chdir', directory, '--clearenv'],
    ...variables.flatMap(([name, value]) => (value === undefined ? [] : ['--setenv', name, value])),
  ];
  // A NUL would end the value, and make an option of the rest.
  if (options.some((option) => option.includes('\0'))) {
    throw new Error("A variable of the program's environment holds a NUL character.");
  }
  return options;
}

/** Gives a complaint only if the program has not been started. */
async function start(
  bwrap: Executable,
  { command, directory, proxy }: Launch,
  options: string[],
): Promise<Spawned | { complaint: string }> {
  // The options go through a pipe, because a command line is there for every user to read.
  const args = ['--args', String(ARGS_FD), '--', ...(proxy ? WITH_PORT : []), ...command];
  const child = spawn(bwrap.path, args, {
    cwd: directory,
    env: bwrap.env,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe', 'pipe', proxy ? 'ipc' : 'ignore'],
  }) as ChildProcessWithoutNullStreams;
  const pipe = (fd: number) => child.stdio[fd] as Duplex;
  child.once('message', (_, server) => server instanceof Server && proxy?.serve(server));
  const release = holdOutput(child);
  await spawned(child);

  // It leads the session inside. Bubblewrap itself would pass no signal on, but kill at once.
  let leader: number | undefined;
  text(pipe(INFO_FD))
    .then((info) => (leader = Info.parse(JSON.parse(info))['child-pid']))
    .catch(() => undefined);

  // Bubblewrap reads this byte once all is set up. If it ends with the byte unread, the pipe fails.
  pipe(BLOCK_FD).resume().write('\n');
  pipe(ARGS_FD)
    .on('error', () => undefined)
    .end(`${options.join('\0')}\0`);
  try {
    await once(pipe(BLOCK_FD), 'end');
  } catch {
    child.stdout.destroy();
    return { complaint: (await text(child.stderr)).trim() || 'bubblewrap ended without a word' };
  }
  // By then the caller is listening.
  setImmediate(release);

  function signal(name: NodeJS.Signals): void {
    signalGroup(leader, name);
    if (name === 'SIGKILL' || leader === undefined) signalGroup(child.pid, 'SIGKILL');
  }
  return { child, signal };
}

/** When a child exits, Node.js throws away the output that nobody is listening to. */
function holdOutput({ stdout, stderr }: ChildProcessWithoutNullStreams): () => void {
  const hold = () => undefined;
  for (const stream of [stdout, stderr]) stream.on('readable', hold);
  return () => [stdout, stderr].forEach((stream) => stream.off('readable', hold));
}
