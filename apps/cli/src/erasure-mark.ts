import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@onduty/config';

/** Names the log that an erasure began with, until what was derived from that log is gone. */
export function erasureMark({ ONDUTY_DATA_DIR: dataDir }: Settings) {
  const file = join(dataDir, 'erasing');
  return {
    isSet: () => existsSync(file),
    incarnation: () => readFile(file, 'utf8'),
    /** An earlier erasure's mark stays, since the files may still be of its log. */
    async set(incarnation: string): Promise<void> {
      if (!existsSync(file)) await writeFile(file, incarnation, { flush: true });
    },
    clear: () => rm(file, { force: true }),
  };
}
