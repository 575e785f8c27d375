import { hash } from 'node:crypto';
import { lstat, mkdir, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { hostname, tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { SandboxError } from './confinement.js';

/** All of one user's programs work under one folder, so that each can be hidden from the rest. */
export async function scratchRoot(): Promise<string> {
  const uid = process.getuid?.() ?? userInfo().uid;
  const root = join(await realpath(tmpdir()), `onduty-programs-${uid}`);
  await mkdir(root, { recursive: true, mode: 0o700 });
  const stats = await lstat(root);
  if (stats.isDirectory() && stats.uid === uid) return root;
  throw new SandboxError(`${root} is not this user's own folder. Remove it, or set TMPDIR.`);
}

/** Containers may share the folder, and a process id means nothing in another. */
const HOST = hash('sha256', hostname()).slice(0, 4);

/** It also removes those of workers that were killed, which hold what their tasks were given. */
export async function freshDirectory(): Promise<string> {
  const root = await scratchRoot();
  for (const name of await readdir(root)) {
    const [host, pid] = name.split('-');
    if (host === HOST && !isAlive(Number(pid))) await removeDirectory(join(root, name));
  }
  return mkdtemp(join(root, `${HOST}-${process.pid}-`));
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A directory that cannot be removed is no reason to lose a result. */
export function removeDirectory(directory: string): Promise<void> {
  return rm(directory, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);
}

/** An empty directory for programs to work in, which does not outlast `use`. */
export async function inFreshDirectory<Value>(
  use: (directory: string) => Promise<Value>,
): Promise<Value> {
  const directory = await freshDirectory();
  try {
    return await use(directory);
  } finally {
    await removeDirectory(directory);
  }
}
