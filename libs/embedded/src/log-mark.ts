import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listIfPresent } from './files.js';

/** Outside `nats/`, so that it outlives that folder. */
function markIn(dataDir: string): string {
  return join(dataDir, 'nats.has-log');
}

/** Whether the embedded NATS had one of these streams, and has none. It marks one that it sees. */
export async function hasLostLog(dataDir: string, streams: string[]): Promise<boolean> {
  const store = join(dataDir, 'nats');
  const accounts = await listIfPresent(join(store, 'jetstream'));
  const isThere = accounts.some((account) =>
    streams.some((stream) => existsSync(join(store, 'jetstream', account, 'streams', stream))),
  );
  // A data directory that is older than the mark still shows that a server has run in it.
  const isGone = existsSync(join(dataDir, 'nats.port')) && !existsSync(store);
  if ((isThere || isGone) && !existsSync(markIn(dataDir))) {
    await writeFile(markIn(dataDir), '', { flush: true });
  }
  return !isThere && existsSync(markIn(dataDir));
}

export async function unmarkLog(dataDir: string): Promise<void> {
  await rm(markIn(dataDir), { force: true });
}
