import { requiredSetting } from '@onduty/config';
import { assertNotLost, findLog, LostLogError } from '@onduty/log';
import { dropProjections, traceIn } from '@onduty/projections';
import { createLogger } from '@onduty/service';
import { ownNatsMark } from '../own-nats-mark.js';
import { report, type JsonOption } from '../terminal.js';
import { withLogStore } from '../with-log-store.js';

/** It deletes no log, so where none is lost it has nothing to do. */
export async function startAfresh(options: JsonOption): Promise<void> {
  const hasLog = await withLogStore(
    async ({ broker }, settings, { embeddedNats }) => {
      const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
      const trace = await traceIn(databaseUrl);
      const log = await findLog(broker, createLogger('onduty', settings));
      const mark = embeddedNats ? undefined : ownNatsMark(settings);
      const isLost =
        embeddedNats?.hasLostLog ||
        (!log && (await mark?.isSet())) ||
        (await showsLoss(assertNotLost(trace, log)));
      if (!isLost) throw new Error('No log is lost here, so nothing was changed.');

      await dropProjections(databaseUrl);
      await embeddedNats?.acceptLoss();
      await mark?.clear();
      return log !== undefined;
    },
    { needsPostgres: true },
  );
  report(options, { hasLog }, [
    `Postgres is emptied. Onduty can start, on ${hasLog ? 'the log that NATS has now' : 'a new log'}.`,
  ]);
}

async function showsLoss(check: Promise<void>): Promise<boolean> {
  try {
    await check;
    return false;
  } catch (error) {
    if (error instanceof LostLogError) return true;
    throw error;
  }
}
