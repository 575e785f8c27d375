import { requiredSetting, type Settings } from '@onduty/config';
import {
  blobStore,
  BODIES_BUCKET,
  Broker,
  type BlobStore,
  leaseStore,
  openLog,
  shapeFor,
  SNAPSHOTS_BUCKET,
  type JetStreamLog,
  type LeaseStore,
} from '@onduty/log';
import { proxyFetch } from '@onduty/net';
import { Journal, snapshotsIn, systemClock, type Clock, type Snapshots } from '@onduty/runtime';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';

export interface PlatformOptions {
  settings: Settings;
  logger: Logger;
  clock?: Clock;
  /** Where `${NAME}` references in an employee's configuration are read. */
  env?: NodeJS.ProcessEnv;
  /** Called when the process must not go on. */
  onFatal: (error: unknown) => void;
}

/** What a process has one of, whichever services run in it. */
export interface Platform extends Required<PlatformOptions> {
  metrics: Registry;
  journal: Journal;
  broker: Broker;
  log: JetStreamLog;
  leases: LeaseStore;
  snapshots: Snapshots;
  /** What events only refer to: large artifacts and checkpoints, named by their SHA-256. */
  bodies: BlobStore;
}

export const PLATFORM = Symbol('Platform');

export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { settings, logger } = options;
  await proxyFetch();
  const { shards, replicas } = shapeFor(settings);
  const broker = await Broker.connect(requiredSetting(settings, 'ONDUTY_NATS_URL'), logger);
  try {
    const log = await openLog(broker, { shards, replicas }, logger);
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
