import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { open, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfPresent } from './files.js';
import {
  endsWithin,
  identifyProcess,
  isRunning,
  ownProcessId,
  pidOf,
  type ProcessId,
  signalProcess,
} from './processes.js';

/** Where a server keeps `<name>.log`, `<name>.pid` and `<name>.port`. */
export interface Home {
  dataDir: string;
  name: string;
}

export interface ChildCommand {
  argv: string[];
  env: NodeJS.ProcessEnv;
  uid?: number;
  gid?: number;
  /** Open files that the child inherits, numbered from 3. */
  descriptors?: number[];
}

export interface Child {
  pid: number;
  exited: Promise<void>;
  /** The exit code, or the signal that ended it; undefined while it runs. */
  outcome(): number | string | undefined;
  output(): Promise<string>;
  /** An error that ends with the child's last lines. */
  failure(what: string): Promise<Error>;
  stop(): Promise<void>;
}

const STOP_TIMEOUT_MS = 20_000;
const DYING_TIMEOUT_MS = 1_000;
const RELOAD_TIMEOUT_MS = 20_000;
const RELOAD_POLL_MS = 20;
const MAX_LOG_BYTES = 10_000_000;
const TAIL_LINES = 15;

/** Holds the program back until its pid is on disk, so that no kill leaves an unknown orphan. */
const GATE = ['-c', 'read -r go && exec "$@"', 'sh'];

const children = new Set<ProcessId>();
process.on('exit', () => {
  for (const id of children) signalProcess(id, 'SIGINT');
});

export function fileOf({ dataDir, name }: Home, extension: string): string {
  return join(dataDir, `${name}.${extension}`);
}

/** Starts a program in a session of its own, where a terminal's Ctrl-C does not reach it. */
export async function startChild(home: Home, command: ChildCommand): Promise<Child> {
  const { argv, env, uid, gid, descriptors = [] } = command;
  const logPath = fileOf(home, 'log');
  const log = await openLog(logPath);
  try {
    const { size: logStart } = await log.stat();
    const child = spawn('/bin/sh', [...GATE, ...argv], {
      cwd: '/',
      env,
      uid,
      gid,
      detached: true,
      stdio: ['pipe', log.fd, log.fd, ...descriptors],
    });
    const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
    await once(child, 'spawn');
    const id = identifyProcess(child.pid ?? NaN);
    if (id === undefined) throw new Error(`${home.name} was killed as it started`);

    children.add(id);
    void exited.then(() => children.delete(id));
    // A child that is killed at the gate is reported through its exit.
    child.stdin?.on('error', () => undefined);
    try {
      await writeFile(fileOf(home, 'pid'), `${id}\n${ownProcessId()}\n`);
      child.stdin?.write('\n');
    } finally {
      child.stdin?.end();
    }

    const output = () => text(createReadStream(logPath, { start: logStart }));
    return {
      pid: pidOf(id),
      exited,
      output,
      outcome: () => child.exitCode ?? child.signalCode ?? undefined,
      async failure(what) {
        const tail = (await output()).trimEnd().split('\n').slice(-TAIL_LINES).join('\n');
        return new Error(`${what}. The end of ${logPath}:\n${tail}`);
      },
      async stop() {
        await stopProcess(id);
        await exited;
      },
    };
  } finally {
    await log.close();
  }
}

/** Stops the server that an earlier, killed process left running on this data. */
export async function stopOrphan(home: Home): Promise<void> {
  const record = (await readIfPresent(fileOf(home, 'pid'))) ?? '';
  const [server = '', owner = ''] = record.split('\n');
  if (!isRunning(server)) return;
  if (isRunning(owner) && !(await endsWithin(server, DYING_TIMEOUT_MS))) {
    throw new Error(`Process ${pidOf(owner)} is already running ${home.name} on ${home.dataDir}`);
  }
  await stopProcess(server);
}

/** Has a server read its configuration again, if it runs, and waits until it prints `done`. */
export async function reloadServer(home: Home, done: string): Promise<void> {
  const [server = ''] = ((await readIfPresent(fileOf(home, 'pid'))) ?? '').split('\n');
  if (!isRunning(server)) return;
  const logPath = fileOf(home, 'log');
  const { size: start } = await stat(logPath);
  const deadline = performance.now() + RELOAD_TIMEOUT_MS;
  signalProcess(server, 'SIGHUP');
  while (!(await text(createReadStream(logPath, { start }))).includes(done)) {
    if (performance.now() > deadline) {
      throw new Error(`${home.name} did not take its new configuration. See ${logPath}`);
    }
    await sleep(RELOAD_POLL_MS);
  }
}

/** Both servers take SIGINT to mean: disconnect the clients, save, and exit. */
async function stopProcess(id: ProcessId): Promise<void> {
  signalProcess(id, 'SIGINT');
  signalProcess(id, 'SIGCONT');
  if (await endsWithin(id, STOP_TIMEOUT_MS)) return;
  signalProcess(id, 'SIGKILL');
  if (!(await endsWithin(id, STOP_TIMEOUT_MS))) {
    throw new Error(`Process ${pidOf(id)} does not end, even when killed`);
  }
}

async function openLog(path: string) {
  const log = await open(path, 'a', 0o600);
  if ((await log.stat()).size <= MAX_LOG_BYTES) return log;
  await log.close();
  await rename(path, `${path}.old`);
  return open(path, 'a', 0o600);
}
