import { requiredSetting } from '@onduty/config';
import { Broker } from '@onduty/log';
import { prepareLiveTables } from '@onduty/projections';
import { openPlatform, type Platform } from '@onduty/service';
import { PoolName, WorkQueue } from '@onduty/work';
import { admitReader, READER } from './reader-role.js';

const TABLES_WITHIN_MS = 120_000;

/** Makes what a deployment's services may not make for themselves. It is safe to run again. */
export async function migrate(options: Parameters<typeof openPlatform>[0]): Promise<void> {
  const databaseUrl = requiredSetting(options.settings, 'ONDUTY_DATABASE_URL');
  const platform = await openPlatform(options);
  const { log, snapshots, bodies, env, logger } = platform;
  try {
    // A bucket is made when it is first read.
    await Promise.all([snapshots.load(0), bodies.get('anything')]);
    logger.info({ shards: log.shards }, 'the log is ready');

    if (env.ONDUTY_POOLS) await providePools(platform, env.ONDUTY_POOLS.split(','));

    await prepareLiveTables({ databaseUrl, log, logger }, TABLES_WITHIN_MS);
    logger.info('the tables are ready');

    if (env.ONDUTY_READER_PASSWORD) {
      await admitReader(databaseUrl, env.ONDUTY_READER_PASSWORD);
      logger.info({ role: READER }, 'the read-only role is ready');
    }
  } finally {
    await platform.broker.close();
  }
}

/** An autoscaler needs a pool's queue even while no employee names the pool. */
async function providePools({ settings, logger }: Platform, names: string[]): Promise<void> {
  const pools = names.map((name) => PoolName.parse(name.trim()));
  const url = settings.ONDUTY_WORK_NATS_URL ?? requiredSetting(settings, 'ONDUTY_NATS_URL');
  const broker = await Broker.connect(url, logger);
  try {
    const queue = new WorkQueue(broker, settings.ONDUTY_LOG_REPLICAS);
    for (const pool of pools) await queue.provide(pool);
    logger.info({ pools }, 'the queues are ready');
  } finally {
    await broker.close();
  }
}
