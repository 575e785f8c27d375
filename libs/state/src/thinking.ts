import { addSpend, NO_SPEND, type EventOf, type Limit, type Spend } from '@onduty/events';

export interface OpenTurn {
  started: EventOf<'turn.started'>;
  /** The owner that called the model has been fenced out, so no answer will come. */
  orphaned: boolean;
}

/** What one of the employee's days has used. */
export interface Day {
  date: string;
  spent: Spend;
  pacedTurns: number;
  announced: Limit[];
}

/** Turns that wait for a model, and what models have cost. */
export interface Thinking {
  turns: Map<string, OpenTurn>;
  today: Day;
  lastPacedAt: number;
}

export function emptyThinking(): Thinking {
  return { turns: new Map(), today: freshDay(''), lastPacedAt: 0 };
}

function freshDay(date: string): Day {
  return { date, spent: NO_SPEND, pacedTurns: 0, announced: [] };
}

/** A clock that is set back does not bring a new allowance. */
export function dayOf({ today }: Thinking, date: string): Day {
  return date > today.date ? freshDay(date) : today;
}

export function reservedIn({ turns }: Thinking): Spend {
  return [...turns.values()].map(({ started }) => started.data.reserved).reduce(addSpend, NO_SPEND);
}
