import type { ShardView } from '@onduty/runtime';
import type { WorkQueue } from '@onduty/work';
import { pino } from 'pino';
import { expect, it, vi } from 'vitest';
import { keepQueueStocked } from './hints.js';

function employeeWithOffer(id: string) {
  const attempt = { phase: 'offered', number: 1, pool: id };
  return {
    id,
    config: { tools: { search: { pool: id } } },
    governance: {},
    routines: { all: new Map() },
    tasks: { live: new Set([{ taskId: 'task', attempt }]) },
  };
}

it('gives the shard up in the middle of a restocking that the queue does not answer', async () => {
  const employees = new Map(['ada', 'bo', 'cy'].map((id) => [id, employeeWithOffer(id)]));
  const view = { shard: 0, state: { employees }, onFold: () => () => undefined };
  const draining = new AbortController();
  const provide = vi.fn(() => {
    draining.abort();
    return Promise.reject(new Error('timeout'));
  });

  await keepQueueStocked(
    {
      view: view as unknown as ShardView,
      queue: { provide } as unknown as WorkQueue,
      logger: pino({ enabled: false }),
    },
    { draining: draining.signal, lost: new AbortController().signal },
  );

  expect(provide).toHaveBeenCalledOnce();
});
