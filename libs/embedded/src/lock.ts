import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoring, listIfPresent } from './files.js';
import { isRunning, ownProcessId, pidOf } from './processes.js';

export interface Lock {
  release(): Promise<void>;
}

/**
 * A lock is a folder holding one file, named after its holder. A folder can be renamed only onto
 * an empty one, and a dead holder is removed by name, so of several contenders exactly one wins.
 */
export async function tryLock(path: string): Promise<Lock | { holderPid: number }> {
  const self = ownProcessId();
  const claim = await mkdtemp(`${path}.`);
  try {
    await writeFile(join(claim, self), '');
    while (!(await renameOntoEmpty(claim, path))) {
      for (const holder of await listIfPresent(path)) {
        if (isRunning(holder)) return { holderPid: pidOf(holder) };
        await rm(join(path, holder), { force: true });
      }
    }
    return { release: () => rm(join(path, self), { force: true }) };
  } finally {
    await rm(claim, { recursive: true, force: true });
  }
}

export async function waitForLock(path: string, pollMs: number): Promise<Lock> {
  for (;;) {
    const lock = await tryLock(path);
    if ('release' in lock) return lock;
    await sleep(pollMs);
  }
}

function renameOntoEmpty(from: string, to: string): Promise<boolean | undefined> {
  return rename(from, to).then(() => true, ignoring('ENOTEMPTY', 'EEXIST'));
}
