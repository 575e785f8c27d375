import {
  NO_SPEND,
  type EventOf,
  type EventType,
  type Spend,
  type WorkResult,
} from '@onduty/events';

/** One attempt at a task, as the task's row holds it. */
export interface AttemptRecord {
  number: number;
  rollback: boolean;
  pool: string | null;
  worker: string | null;
  offeredAt: string;
  startedAt: string | null;
  endedAt: string | null;
  progress: string | null;
  spent: Spend;
  result: WorkResult | null;
}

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
