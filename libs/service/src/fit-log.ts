import type { Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import {
  assertNotLost,
  durabilityOf,
  findLog,
  LostLogError,
  NotDurableError,
  NotReadyError,
  openLog,
  shapeFor,
  type Broker,
  type JetStreamLog,
} from '@onduty/log';
import { traceIn } from '@onduty/projections/trace';
import type { Logger } from 'pino';

/** Opens the log unless NATS could lose it, and makes one only where none has been lost. */
export async function openFitLog(
  broker: Broker,
  { settings, logger, hadLog }: { settings: Settings; logger: Logger; hadLog?: boolean },
): Promise<JetStreamLog> {
  if (!broker.connection.info?.jetstream) {
    throw new Error('JetStream is off. Start NATS with jetstream { sync_interval: always }.');
  }
  const durability = await durabilityOf(broker, settings);
  if (durability === 'neither') throw new NotDurableError();
  if (durability === 'unknown' && settings.ONDUTY_NATS_MONITORING_URL) {
    logger.warn('ONDUTY_NATS_MONITORING_URL does not say whether NATS syncs its writes');
  }
  const log = await findLog(broker, logger);
  if (log) return log;
  if (hadLog) throw new LostLogError('the data directory shows that NATS had one, and it has none');
  return makeFirstLog(broker, settings, logger);
}

/** Only Postgres can tell a first start from a loss, so a service without it leaves this to others. */
async function makeFirstLog(broker: Broker, settings: Settings, logger: Logger) {
  const { ONDUTY_DATABASE_URL: databaseUrl } = settings;
  if (databaseUrl === undefined) {
    throw new NotReadyError(
      'NATS has no log yet. The migration, the projector or the api makes it, or says why not.',
    );
  }
  const trace = await traceIn(databaseUrl).catch((cause: unknown) => {
    const reason = reasonOf(cause) || 'no connection';
    throw new NotReadyError(`NATS has no log, and Postgres cannot say if it had one: ${reason}`);
  });
  // The trace may be that of a log which another service has made meanwhile.
  await assertNotLost(trace, await findLog(broker, logger));
  return openLog(broker, shapeFor(settings), logger);
}

/** Messages need no Postgres, so one that is out of reach leaves this check to the projector. */
export async function assertNoOtherWasLost(log: JetStreamLog, settings: Settings): Promise<void> {
  const { ONDUTY_DATABASE_URL: databaseUrl } = settings;
  if (databaseUrl === undefined) return;
  await assertNotLost(await traceIn(databaseUrl).catch(() => undefined), log);
}
