import type { Worker } from '@onduty/executor';
import { DEFAULT_POOL, type EmployeeState } from '@onduty/kernel';
import { poolsOf } from '@onduty/routines';
import type { Replica } from '@onduty/runtime';
import type { Infrastructure } from '@onduty/service';

/** Serves the default pool in this process, from when an executor or a source first needs it. */
export function serveDefaultPool(
  { settings, logger, env, metrics, onFatal }: Infrastructure,
  replica: Replica,
): () => Promise<void> {
  let worker: Promise<Worker> | undefined;

  function startIfNeeded(employees: Iterable<EmployeeState>): void {
    if (worker) return;
    if (![...employees].some((state) => poolsOf(state).includes(DEFAULT_POOL))) return;
    worker = import('@onduty/executor').then(({ launchWorker }) =>
      launchWorker({ settings: { ...settings, ONDUTY_POOL: DEFAULT_POOL }, logger, env, metrics }),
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
