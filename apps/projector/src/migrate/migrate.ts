import { requiredSetting, type Settings } from '@onduty/config';
import { Broker, whenReady } from '@onduty/log';
import { admitReader, admitServices, prepareLiveTables, READER } from '@onduty/projections';
import { awaitInfrastructure, workUrlIn, type InfrastructureOptions } from '@onduty/service';
import { PoolName, WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';

const WITHIN_MS = 120_000;

/** Makes what a deployment's services may not make for themselves. It is safe to run again. */
export async function migrate(given: InfrastructureOptions): Promise<void> {
  const options = { ...given, signal: AbortSignal.timeout(WITHIN_MS) };
  const databaseUrl = requiredSetting(options.settings, 'ONDUTY_DATABASE_URL');
  await whenReady(() => provideRoles(databaseUrl, options), options);

  const { broker, log, snapshots, bodies, settings, env, logger } =
    await awaitInfrastructure(options);
  try {
    await whenReady(async () => {
      // A bucket is made when it is first read.
      await Promise.all([snapshots.load(0), bodies.get('anything')]);
      logger.info({ shards: log.shards }, 'the log is ready');
      if (env.ONDUTY_POOLS) await providePools(env.ONDUTY_POOLS.split(','), settings, logger);
    }, options);

    await prepareLiveTables({ databaseUrl, log, logger }, WITHIN_MS);
    logger.info('the tables are ready');
  } finally {
    await broker.close();
  }
}

async function provideRoles(
  databaseUrl: string,
  { env = process.env, logger }: InfrastructureOptions,
) {
  const { ONDUTY_DATABASE_ADMIN_URL: adminUrl, ONDUTY_READER_PASSWORD: readerPassword } = env;
  if (adminUrl) {
    await admitServices(adminUrl, databaseUrl);
    logger.info("the services' role is ready");
  }
  if (readerPassword) {
    await admitReader(adminUrl || databaseUrl, readerPassword);
    logger.info({ role: READER }, 'the read-only role is ready');
  }
}

/** An autoscaler needs a pool's queue even while no employee names the pool. */
async function providePools(names: string[], settings: Settings, logger: Logger): Promise<void> {
  const pools = names.map((name) => PoolName.parse(name.trim()));
  const broker = await Broker.connect(workUrlIn(settings), logger);
  try {
    const queue = new WorkQueue(broker, settings.ONDUTY_LOG_REPLICAS);
    for (const pool of pools) await queue.provide(pool);
    logger.info({ pools }, 'the queues are ready');
  } finally {
    await broker.close();
  }
}
