import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, lchown, open, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type ChildCommand, fileOf, type Home, startChild } from '../child.js';
import { listIfPresent, readIfPresent } from '../files.js';
import type { Executable } from '../programs/obtain.js';
import type { ServerOptions } from '../server.js';
import type { SystemUser } from './account.js';

/** PostgreSQL's data directory, and all that it takes to run a program on it. */
export interface Cluster {
  home: Home;
  dir: string;
  /** `dir`, held open. */
  descriptor: number;
  program: Executable;
  account: SystemUser;
  password: string;
}

export const USER = 'onduty';

const STAMP = 'onduty-stamp';

export function clusterCommand(
  { dir, descriptor, program, account }: Cluster,
  name: 'initdb' | 'postgres',
  args: string[],
  descriptors: number[] = [],
): ChildCommand {
  // An inherited descriptor leads into the folder even when the folders above it are closed.
  const switchesUser = account.owner.uid !== process.getuid?.();
  const data = switchesUser && process.platform === 'linux' ? '/proc/self/fd/3' : dir;
  return {
    argv: [...account.wrapper, join(dirname(program.path), name), '-D', data, ...args],
    env: program.env,
    descriptors: [descriptor, ...descriptors],
    ...account.spawnAs,
  };
}

/** Leaves a database that this program can open. It holds only projections, so it can be remade. */
export async function prepareCluster(
  cluster: Cluster,
  report: ServerOptions['report'],
): Promise<void> {
  const { home, dir } = cluster;
  const stampFile = join(dir, STAMP);
  const unfinishedFile = unfinishedFileOf(home);
  const stamp = await readIfPresent(stampFile);

  if (!existsSync(unfinishedFile)) {
    if (stamp === stampOf(cluster)) return handOver(cluster);
    if (stamp !== undefined) {
      report?.('PostgreSQL has another version or password now: its tables will be rebuilt');
    } else if ((await readdir(dir)).length > 0) {
      throw new Error(
        `${dir} holds files that are not Onduty's database. Move them, or set ONDUTY_DATA_DIR.`,
      );
    }
  }

  await empty(home, dir);
  await handOver(cluster);
  await initialise(cluster);
  await writeFile(stampFile, stampOf(cluster), { flush: true });
  await rm(unfinishedFile);
}

/** The next start makes a new one. A folder that Onduty did not make is left alone. */
export async function discardCluster(home: Home, dir: string): Promise<void> {
  if (existsSync(join(dir, STAMP)) || existsSync(unfinishedFileOf(home))) await empty(home, dir);
}

/** Outside the cluster's folder, because initdb wants that empty. */
function unfinishedFileOf(home: Home): string {
  return fileOf(home, 'unfinished');
}

async function empty(home: Home, dir: string): Promise<void> {
  await writeFile(unfinishedFileOf(home), '');
  for (const name of await listIfPresent(dir)) {
    await rm(join(dir, name), { recursive: true, force: true, maxRetries: 5 });
  }
}

function stampOf({ program, password }: Cluster): string {
  return `${String(program.version[0])} ${hash('sha256', password)}\n`;
}

/** Also repairs a folder that was copied or restored by another user. */
async function handOver({ dir, account: { owner } }: Cluster): Promise<void> {
  await chmod(dir, 0o700);
  if ((await stat(dir)).uid === owner.uid) return;
  await chownContents(dir, owner);
  await lchown(`${dir}/`, owner.uid, owner.gid);
}

async function chownContents(dir: string, owner: SystemUser['owner']): Promise<void> {
  for (const entry of await readdir(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name);
    if (entry.isDirectory()) await chownContents(path, owner);
    await lchown(path, owner.uid, owner.gid);
  }
}

async function initialise(cluster: Cluster): Promise<void> {
  const { home, password, account } = cluster;
  const passwordPath = fileOf(home, 'password');
  await writeFile(passwordPath, password, { mode: 0o600 });
  const passwordFile = await open(passwordPath);
  try {
    await passwordFile.chown(account.owner.uid, account.owner.gid);
    const args = [
      `--username=${USER}`,
      '--pwfile=/dev/fd/4',
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--locale=C',
    ];
    const child = await startChild(
      home,
      clusterCommand(cluster, 'initdb', args, [passwordFile.fd]),
    );
    await child.exited;
    if (child.outcome() !== 0) throw await child.failure('PostgreSQL could not make its database');
  } finally {
    await passwordFile.close();
    await rm(passwordPath);
  }
}
