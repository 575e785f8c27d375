import { readSettings, type Settings } from '@onduty/config';
import { admitPool } from '@onduty/embedded';
import { createLogger, lifetime } from '@onduty/service';
import { withCleanUp } from '../clean-up.js';
import { sayOnStderr } from '../terminal.js';

export interface WorkerOptions {
  pool?: string;
  port?: string;
  printUrl?: boolean;
}

/** Serves one pool until a signal ends it. */
export async function worker(options: WorkerOptions): Promise<void> {
  const { launchWorker, poolIn } = await import('@onduty/executor');
  const given = readSettings({
    ...process.env,
    ONDUTY_POOL: options.pool ?? process.env.ONDUTY_POOL,
    ONDUTY_PORT: options.port,
  });
  const pool = poolIn(given);
  const embeddedUrl = () => admitPool(given.ONDUTY_DATA_DIR, pool);
  if (options.printUrl) {
    if (given.ONDUTY_NATS_URL) {
      throw new Error('ONDUTY_NATS_URL names your own NATS, whose users are yours to make.');
    }
    console.log(await embeddedUrl());
    return;
  }

  const settings = namesNats(given)
    ? given
    : { ...given, ONDUTY_WORKER_NATS_URL: await embeddedUrl() };
  const { ended } = lifetime();
  await withCleanUp(async (defer) => {
    const running = await launchWorker({ settings, logger: createLogger('worker', settings) });
    defer(() => running.stop());
    const probes = options.port ? ` Its probes are at ${await running.listen()}.` : '';
    sayOnStderr(`This worker serves the pool "${pool}".${probes}`);
    await ended;
  });
}

function namesNats({ ONDUTY_WORKER_NATS_URL, ONDUTY_WORK_NATS_URL, ONDUTY_NATS_URL }: Settings) {
  return (ONDUTY_WORKER_NATS_URL ?? ONDUTY_WORK_NATS_URL ?? ONDUTY_NATS_URL) !== undefined;
}
