import { requiredSetting, type Settings } from '@onduty/config';
import {
  blobStore,
  BODIES_BUCKET,
  Broker,
  leaseStore,
  SNAPSHOTS_BUCKET,
  whenReady,
  type BlobStore,
  type JetStreamLog,
  type LeaseStore,
  type Waiting,
} from '@onduty/log';
import { Journal, snapshotsIn, systemClock, type Clock, type Snapshots } from '@onduty/runtime';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { assertNoOtherWasLost, openFitLog } from './fit-log.js';

export interface InfrastructureOptions extends Waiting {
  settings: Settings;
  logger: Logger;
  clock?: Clock;
  /** Where `${NAME}` references in an employee's configuration are read. */
  env?: NodeJS.ProcessEnv;
  /** The data directory shows that this NATS had a log. */
  hadLog?: boolean;
  /** Called when the process must not go on. */
  onFatal: (error: unknown) => void;
}

/** What a process has one of, whichever services run in it. */
export interface Infrastructure extends InfrastructureOptions {
  clock: Clock;
  env: NodeJS.ProcessEnv;
  metrics: Registry;
  journal: Journal;
  broker: Broker;
  log: JetStreamLog;
  leases: LeaseStore;
  snapshots: Snapshots;
  /** What events only refer to: large artifacts and checkpoints, named by their SHA-256. */
  bodies: BlobStore;
}

/** For a service, which waits for its servers, and does not run where a log was lost. */
export function awaitInfrastructure(options: InfrastructureOptions): Promise<Infrastructure> {
  return whenReady(async () => {
    const infrastructure = await openInfrastructure(options);
    try {
      await assertNoOtherWasLost(infrastructure.log, options.settings);
      return infrastructure;
    } catch (error) {
      await infrastructure.broker.close();
      throw error;
    }
  }, options);
}

/** For a command, which fails at once if NATS is out of reach. */
export async function openInfrastructure(options: InfrastructureOptions): Promise<Infrastructure> {
  const { settings, logger } = options;
  const { ONDUTY_LOG_REPLICAS: replicas } = settings;
  const broker = await Broker.connect(requiredSetting(settings, 'ONDUTY_NATS_URL'), logger);
  try {
    const log = await openFitLog(broker, options);
    const metrics = new Registry();
    return {
      clock: systemClock,
      env: process.env,
      ...options,
      metrics,
      journal: new Journal(logger, metrics),
      broker,
      log,
      leases: await leaseStore(broker, replicas),
      snapshots: snapshotsIn(blobStore(broker, SNAPSHOTS_BUCKET, replicas), log.incarnation),
      bodies: blobStore(broker, BODIES_BUCKET, replicas),
    };
  } catch (error) {
    await broker.close();
    throw error;
  }
}
