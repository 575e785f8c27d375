import { setTimeout as sleep } from 'node:timers/promises';
import { getOrAdd, type EmployeeState, type EventOf } from '@onduty/kernel';
import { poolsOf } from '@onduty/routines';
import type { ShardLease, ShardView } from '@onduty/runtime';
import { offersOf } from '@onduty/tasks';
import type { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';

const RESTOCK_EVERY_MS = 5000;

/** Publishes each offer as it is folded, and all of them now and then, so that the queue heals. */
export async function keepQueueStocked(
  { view, queue, logger }: { view: ShardView; queue: WorkQueue; logger: Logger },
  { draining, lost }: ShardLease,
): Promise<void> {
  const { shard } = view;
  /** What a restocking visits, so that it does not visit every employee. */
  const withTasks = new Set<EmployeeState>();
  const employeesByPool = new Map<string, Set<EmployeeState>>();
  const provided = new Set<string>();
  const complain = (err: unknown) => logger.warn({ err, shard }, 'cannot stock the work queue');

  async function provide(pools: string[]): Promise<void> {
    for (const pool of pools) {
      if (provided.has(pool)) continue;
      await queue.provide(pool);
      provided.add(pool);
    }
  }

  async function stock(state: EmployeeState, offers: ReturnType<typeof offersOf>): Promise<void> {
    const pools = [...poolsOf(state), ...offers.map(({ pool }) => pool)];
    if (offers.length === 0 && pools.every((pool) => provided.has(pool))) return;
    await provide(pools);
    await Promise.all(
      offers.map(({ pool, ...offer }) => queue.publish(pool, { employee: state.id, ...offer })),
    );
  }

  function note(state: EmployeeState): void {
    if (state.tasks.live.size > 0) withTasks.add(state);
    else withTasks.delete(state);
    for (const pool of poolsOf(state)) getOrAdd(employeesByPool, pool, () => new Set()).add(state);
  }

  function poolsInUse(): string[] {
    for (const [pool, employees] of employeesByPool) {
      for (const state of employees) {
        if (poolsOf(state).includes(pool)) break;
        employees.delete(state);
      }
      if (employees.size === 0) employeesByPool.delete(pool);
    }
    return [...employeesByPool.keys()];
  }

  for (const state of view.state.employees.values()) note(state);
  const unsubscribe = view.onFold((changed, events) => {
    const offered = events.filter((event) => event.type === 'attempt.offered');
    for (const state of changed) {
      note(state);
      stock(state, offersAmong(state, offered)).catch(complain);
    }
  });
  const signal = AbortSignal.any([draining, lost]);
  do {
    provided.clear();
    // Each may wait out a timeout, and no other coordinator gets the shard until this returns.
    for (const pool of poolsInUse()) {
      if (!signal.aborted) await provide([pool]).catch(complain);
    }
    for (const state of [...withTasks]) {
      if (!signal.aborted) await stock(state, offersOf(state)).catch(complain);
    }
  } while (await sleep(RESTOCK_EVERY_MS, true, { signal }).catch(() => false));
  unsubscribe();
}

function offersAmong(state: EmployeeState, offered: EventOf<'attempt.offered'>[]) {
  if (offered.length === 0) return [];
  return offersOf(state).filter(({ taskId }) => offered.some(({ data }) => data.taskId === taskId));
}
