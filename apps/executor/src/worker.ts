import { requiredSetting, type Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { prepareSandbox } from '@onduty/sandbox';
import { createApp, listenOn } from '@onduty/service';
import { Hint, PoolName, ReadHint, READS, TASKS, type Queue } from '@onduty/work';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { takeAttempt } from './attempts.js';
import { CoordinatorClient } from './coordinator-client.js';
import { WorkerMetrics } from './metrics.js';
import { QueueConsumer, type QueueOptions } from './queue-consumer.js';
import { takeRead } from './reads.js';

export interface WorkerOptions {
  settings: Settings;
  logger: Logger;
  env?: NodeJS.ProcessEnv;
  /** Given when the worker shares a process, and its `/metrics`, with other services. */
  metrics?: Registry;
}

export interface Worker {
  /** Opens a port for health, readiness and metrics, and resolves with its URL. */
  listen(): Promise<string>;
  /** Takes no more work, and finishes or cancels what it has. */
  stop(): Promise<void>;
}

/** Starts to serve a pool. It has no connection to the log. */
export async function launchWorker(options: WorkerOptions): Promise<Worker> {
  const { settings, env = process.env, metrics = new Registry() } = options;
  const pool = poolIn(settings);
  const logger = options.logger.child({ pool });
  const url = workerUrlIn(settings, logger);
  // Work that needs no sandbox does not wait for one to be fetched.
  prepareSandbox(env, (line) => logger.info(line)).then(
    ({ name }) => logger.info(`programs run in ${name}`),
    (error: unknown) => logger.warn(reasonOf(error)),
  );

  const coordinator = new CoordinatorClient(url, pool);
  const workerMetrics = new WorkerMetrics(metrics, pool, settings.ONDUTY_CONCURRENCY);
  const worker = { pool, coordinator, env, logger, metrics: workerMetrics };
  const consume = (queue: Queue, take: QueueOptions['take']) =>
    new QueueConsumer({
      url,
      queue,
      pool,
      concurrency: settings.ONDUTY_CONCURRENCY,
      drainMs: settings.ONDUTY_DRAIN_SECONDS * 1000,
      logger: logger.child({ queue: queue.stream }),
      take,
    });
  const taskQueue = consume(TASKS, (hint, leaving) =>
    takeAttempt(worker, Hint.parse(hint), leaving),
  );
  const readQueue = consume(READS, (hint, { cancelling }, broker) =>
    takeRead(worker, ReadHint.parse(hint), broker, cancelling),
  );

  const app = await createApp([], { metrics, lacks: () => taskQueue.lacks() }, options.logger);
  await app.init();
  taskQueue.start();
  readQueue.start();

  return {
    listen: () => listenOn(app, settings.ONDUTY_PORT, settings.ONDUTY_HOST),
    async stop() {
      // Before the application, so that probes are answered while the work drains.
      await Promise.all([taskQueue.close(), readQueue.close()]);
      await app.close();
      await coordinator.close();
    },
  };
}

export function poolIn({ ONDUTY_POOL }: Settings): string {
  const [issue] = PoolName.safeParse(ONDUTY_POOL).error?.issues ?? [];
  if (issue) throw new Error(`${issue.message}, which "${ONDUTY_POOL}" is not`);
  return ONDUTY_POOL;
}

function workerUrlIn(settings: Settings, logger: Logger): string {
  const { ONDUTY_WORKER_NATS_URL, ONDUTY_WORK_NATS_URL, ONDUTY_NATS_URL } = settings;
  if (!ONDUTY_WORKER_NATS_URL && ONDUTY_WORK_NATS_URL) {
    logger.warn("ONDUTY_WORKER_NATS_URL is not set, so this worker has the coordinator's rights");
    return ONDUTY_WORK_NATS_URL;
  }
  return (
    ONDUTY_WORKER_NATS_URL ?? ONDUTY_NATS_URL ?? requiredSetting(settings, 'ONDUTY_WORKER_NATS_URL')
  );
}
