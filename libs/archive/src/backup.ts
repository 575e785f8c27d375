import { randomUUID } from 'node:crypto';
import { open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { reasonOf, toInstant } from '@onduty/kernel';
import { BadInputError } from './bad-input.js';
import { encodeBackup } from './format.js';
import type { Items } from './items.js';
import type { LogStore } from './nats/log-store.js';
import { goingOnFrom } from './replaceable.js';

export interface Backup {
  file: string;
  takenAt: string;
  commits: number;
  objects: number;
  bytes: number;
}

/** Writes the log as it is now, however it grows meanwhile. The file appears whole or not at all. */
export async function backUp(
  store: LogStore,
  file: string,
  { overwrite = false } = {},
): Promise<Backup> {
  const existing = await stat(file).catch(() => undefined);
  if (existing && !existing.isFile()) throw new BadInputError(`${file} is not a file.`);
  if (existing && !overwrite) throw new BadInputError(`${file} exists already.`);

  const takenAt = toInstant(Date.now());
  await store.finishedLog();
  const source = await store.contents();
  const counts = { commits: 0, objects: 0 };
  async function* counted(items: Items) {
    for await (const item of items) {
      counts[item.kind === 'commit' ? 'commits' : 'objects'] += 1;
      yield item;
    }
  }

  const items = existing?.size ? goingOnFrom(file, source()) : source();
  await writeWhole(file, () => encodeBackup({ takenAt }, counted(items)));
  return { file, takenAt, ...counts, bytes: (await stat(file)).size };
}

async function writeWhole(file: string, content: () => AsyncIterable<Buffer>): Promise<void> {
  const draft = `${file}.${randomUUID()}.partial`;
  const handle = await open(draft, 'wx', 0o600).catch((cause: unknown) => {
    throw new BadInputError(`Cannot write ${file}: ${reasonOf(cause)}`, { cause });
  });
  try {
    await writeFile(handle, content());
    await handle.sync();
    await rename(draft, file);
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }

  // The new name survives a power cut only once its folder is synced.
  const folder = await open(dirname(file));
  await folder.sync().finally(() => folder.close());
}
