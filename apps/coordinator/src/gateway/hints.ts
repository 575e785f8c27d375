import { setTimeout as sleep } from 'node:timers/promises';
import type { EmployeeState, EventOf } from '@onduty/kernel';
import { poolsOf } from '@onduty/routines';
import type { Replica, ShardLease } from '@onduty/runtime';
import { offersOf } from '@onduty/tasks';
import type { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';

const RESTOCK_EVERY_MS = 5000;

/** Publishes each offer as it is folded, and all of them now and then, so that the queue heals. */
export async function keepQueueStocked(
  { replica, queue, logger }: { replica: Replica; queue: WorkQueue; logger: Logger },
  shard: number,
  { draining, lost }: ShardLease,
): Promise<void> {
  const view = replica.view(shard);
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

  const unsubscribe = view.onFold((changed, events) => {
    const offered = events.filter((event) => event.type === 'attempt.offered');
    for (const state of changed) stock(state, offersAmong(state, offered)).catch(complain);
  });
  const signal = AbortSignal.any([draining, lost]);
  do {
    provided.clear();
    for (const state of view.state.employees.values()) {
      await stock(state, offersOf(state)).catch(complain);
    }
  } while (await sleep(RESTOCK_EVERY_MS, true, { signal }).catch(() => false));
  unsubscribe();
}

function offersAmong(state: EmployeeState, offered: EventOf<'attempt.offered'>[]) {
  if (offered.length === 0) return [];
  return offersOf(state).filter(({ taskId }) => offered.some(({ data }) => data.taskId === taskId));
}
