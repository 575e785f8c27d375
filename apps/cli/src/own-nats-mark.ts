import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@onduty/config';
import { connectionOptions } from '@onduty/log';

/** The data directory's record that the operator's NATS had a log, should Postgres be lost with it. */
export function ownNatsMark({ ONDUTY_NATS_URL: url, ONDUTY_DATA_DIR: dataDir }: Settings) {
  if (url === undefined) return undefined;
  const file = join(dataDir, 'own-nats.has-log');
  // Another address is another installation, and the URL itself has a password.
  const address = String(connectionOptions(url).servers);
  return {
    isSet: async () => (await readFile(file, 'utf8').catch(() => undefined)) === address,
    set: () => writeFile(file, address, { flush: true }),
    clear: () => rm(file, { force: true }),
  };
}
