import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { BadInputError, type LogStore } from '@onduty/archive';
import { requiredSetting, type Settings } from '@onduty/config';
import { discardPostgres } from '@onduty/embedded';
import { reasonOf } from '@onduty/kernel';
import { assertNotLost, findLog, LostLogError, openLog } from '@onduty/log';
import { rebuildProjections, traceIn } from '@onduty/projections';
import { createLogger } from '@onduty/service';
import { erasureMark } from './erasure-mark.js';
import type { Installation } from './installation.js';

/** What a command that erases from the log works on. */
export interface Erasing extends Pick<Installation, 'settings' | 'isGuest' | 'withoutPostgres'> {
  store: LogStore;
}

/** Runs an erasure only where it is safe, and says of a failure that it can be run again. */
export async function erasing<Result>(
  { store, settings, isGuest, withoutPostgres }: Erasing,
  work: () => Promise<Result>,
): Promise<Result> {
  const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
  const logger = createLogger('onduty', settings);
  try {
    if (isGuest) throw new Error('Onduty is running on this data directory. Stop it first.');
    // The tables are about to be replaced, which must not happen to the last of a lost log.
    const before = await store.log();
    if (before && !before.unfinished) {
      await assertNotLost(await traceIn(databaseUrl), await findLog(store.broker, logger));
    }
    if (withoutPostgres) await erasureMark(settings).set(before?.incarnation ?? '');
    return await work();
  } catch (cause) {
    if (cause instanceof BadInputError || cause instanceof LostLogError) throw cause;
    throw new Error(`The erasure is not done, and can be run again: ${reasonOf(cause)}`, { cause });
  }
}

/** Makes again, from the erased log, all that was derived from the one before. */
export async function replaceDerived({ store, settings, withoutPostgres }: Erasing): Promise<void> {
  const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
  const logger = createLogger('onduty', settings);
  await withoutPostgres?.(() => discardDerivedFiles(settings));
  const log = await openLog(store.broker, await store.finishedLog(), logger);
  const { signal } = store;
  await rebuildProjections({ databaseUrl, log, logger, signal, onProgress: () => undefined });
}

/** Replaces what was derived, if an erasure has replaced the log and got no further. */
export async function finishErasure(site: Erasing): Promise<void> {
  const mark = erasureMark(site.settings);
  const log = await site.store.log();
  if (!log || log.unfinished) return;
  if (log.incarnation === (await mark.incarnation())) await mark.clear();
  else await erasing(site, () => replaceDerived(site));
}

/** Rows outlive their tables in Postgres's files, and an error in a log line may quote a message. */
async function discardDerivedFiles(settings: Settings): Promise<void> {
  await discardPostgres(settings.ONDUTY_DATA_DIR);
  await rm(join(settings.ONDUTY_DATA_DIR, 'onduty.log'), { force: true });
  await erasureMark(settings).clear();
}
