import { setTimeout as sleep } from 'node:timers/promises';
import { LostLogError } from '@onduty/log';
import { prepareTables } from './checkpoints.js';
import { Database } from './database.js';
import { causeOfFailure, within } from './timeout.js';
import type { ProjectorOptions } from './projector.js';

const RETRY_MS = 500;

/** Makes or migrates the live tables with no projector. Postgres may still be starting. */
export async function prepareLiveTables(
  { databaseUrl, log, logger }: ProjectorOptions,
  withinMs: number,
): Promise<void> {
  const database = new Database(databaseUrl);
  const deadline = performance.now() + withinMs;
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        await within(withinMs, prepareTables(database, log));
        return;
      } catch (cause) {
        if (cause instanceof LostLogError) throw cause;
        const reason = causeOfFailure(cause);
        if (performance.now() >= deadline) {
          throw new Error(`Postgres could not be migrated in time: ${reason}`, { cause });
        }
        if (attempt === 1) logger.warn({ reason }, 'waiting for Postgres');
        await sleep(RETRY_MS);
      }
    }
  } finally {
    database.close();
  }
}
