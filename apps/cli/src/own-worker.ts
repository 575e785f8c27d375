import { poolsOf } from '@onduty/coordinator';
import { DEFAULT_POOL } from '@onduty/events';
import type { Worker } from '@onduty/executor';
import type { Replica } from '@onduty/runtime';
import type { Platform } from '@onduty/service';
import type { EmployeeState } from '@onduty/state';

/** Serves the default pool in this process, from when an executor first needs it. */
export function serveDefaultPool(platform: Platform, replica: Replica): () => Promise<void> {
  const { logger, env, metrics, onFatal } = platform;
  const settings = { ...platform.settings, ONDUTY_POOL: DEFAULT_POOL };
  let worker: Promise<Worker> | undefined;

  function startIfNeeded(employees: Iterable<EmployeeState>): void {
    if (worker) return;
    if (![...employees].some(({ config }) => poolsOf(config).includes(DEFAULT_POOL))) return;
    worker = import('@onduty/executor').then(({ launchWorker }) =>
      launchWorker({ settings, logger, env, metrics }),
    );
    worker.catch(onFatal);
  }

  const subscriptions = replica.views.map((view) => view.onFold(startIfNeeded));
  startIfNeeded(replica.employees());
  return async () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    await (await worker)?.stop();
  };
}
