import { randomBytes, randomUUID } from 'node:crypto';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ignoring, listIfPresent, makePrivateDir, readIfPresent } from './files.js';
import { tryLock, type Lock } from './lock.js';

/** Claims the data directory until `release`, or until this process ends in any way. */
export async function lockDataDir(dataDir: string): Promise<Lock> {
  await makePrivateDir(dataDir);
  const lock = await tryLock(resolve(dataDir, 'lock'));
  if ('release' in lock) return lock;
  throw new Error(
    `Onduty is already running on ${resolve(dataDir)}, as process ${lock.holderPid}. ` +
      'Stop it, or set ONDUTY_DATA_DIR to another folder to run a second instance.',
  );
}

/** A random secret that is made on first use and kept in `secrets/<name>`, for its owner only. */
export async function rememberedSecret(dataDir: string, name: string): Promise<string> {
  const dir = join(dataDir, 'secrets');
  const path = join(dir, name);
  if ((await readIfPresent(path)) === undefined) {
    await makePrivateDir(dir);
    await createOnce(path, `${randomBytes(24).toString('hex')}\n`);
  }
  const secret = (await readFile(path, 'utf8')).trim();
  if (secret === '') throw new Error(`${path} is empty. Delete it, and a new secret is made.`);
  return secret;
}

export async function secretNames(dataDir: string): Promise<string[]> {
  return (await listIfPresent(join(dataDir, 'secrets'))).sort();
}

/** The file appears whole or not at all, and the first of several writers wins. */
async function createOnce(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush: true });
    await link(draft, path).catch(ignoring('EEXIST'));
  } finally {
    await rm(draft, { force: true });
  }
}
