import { instant, NO_SPEND, Spend, type EventOf, type EventType } from '@onduty/kernel';
import { WorkResult } from '@onduty/tasks';
import { z } from 'zod';

/** One attempt at a task, as the task's row holds it. */
export const AttemptRecord = z.object({
  number: z.int(),
  rollback: z.boolean().describe('It was to undo the work'),
  pool: z.string().nullable().describe('None for a colleague or another employee'),
  worker: z.string().nullable(),
  offeredAt: instant,
  startedAt: instant.nullable(),
  endedAt: instant.nullable(),
  progress: z.string().nullable().describe('The last that it said of its progress'),
  spent: Spend,
  result: WorkResult.nullable(),
});
export type AttemptRecord = z.infer<typeof AttemptRecord>;

type News = EventOf<Extract<EventType, `attempt.${string}` | 'work.heard' | 'work.returned'>>;

export function attemptsAfter(attempts: AttemptRecord[], event: News): AttemptRecord[] {
  if (event.type === 'attempt.offered') return [...attempts, offered(event)];
  return attempts.map((attempt) =>
    attempt.number === event.data.attempt ? { ...attempt, ...changeOf(attempt, event) } : attempt,
  );
}

function offered({ at, data }: EventOf<'attempt.offered'>): AttemptRecord {
  return {
    number: data.attempt,
    rollback: data.rollback,
    pool: data.pool ?? null,
    worker: null,
    offeredAt: at,
    startedAt: null,
    endedAt: null,
    progress: null,
    spent: NO_SPEND,
    result: null,
  };
}

function changeOf(
  { spent, progress }: AttemptRecord,
  { type, at, data }: Exclude<News, { type: 'attempt.offered' }>,
): Partial<AttemptRecord> {
  switch (type) {
    case 'attempt.started':
      return { worker: data.worker, startedAt: at };
    case 'attempt.ended':
      return { result: data.result ?? null, endedAt: at };
    case 'work.heard':
      return { spent: highest(spent, data.spent), progress: data.progress ?? progress };
    // Its result counts only once the coordinator has accepted it.
    case 'work.returned':
      return { spent: highest(spent, data.spent) };
  }
}

/** Workers report totals, perhaps twice or out of order. */
function highest(one: Spend, other: Spend): Spend {
  return { tokens: Math.max(one.tokens, other.tokens), money: Math.max(one.money, other.money) };
}
