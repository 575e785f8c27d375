import {
  addSpend,
  NO_SPEND,
  type Employee,
  type EmployeeState,
  type EventOf,
  type Limit,
  type LogEvent,
  type Spend,
} from '@onduty/kernel';
import { localTime } from '@onduty/time';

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
  /** The part of it that strangers have used. */
  strangers: { spent: Spend; spentBy: Map<string, Spend>; pacedTurns: number };
}

/** Turns that wait for a model, and what models have cost. */
export interface ModelUsage {
  turns: Map<string, OpenTurn>;
  today: Day;
  lastPacedAt: number;
}

export function emptyUsage(): ModelUsage {
  return { turns: new Map(), today: freshDay(''), lastPacedAt: 0 };
}

function freshDay(date: string): Day {
  const strangers = { spent: NO_SPEND, spentBy: new Map<string, Spend>(), pacedTurns: 0 };
  return { date, spent: NO_SPEND, pacedTurns: 0, announced: [], strangers };
}

/** A clock that is set back does not bring a new allowance. */
export function dayOf({ today }: ModelUsage, date: string): Day {
  return date > today.date ? freshDay(date) : today;
}

export function charge({ today }: ModelUsage, spent: Spend, stranger: string | undefined): void {
  today.spent = addSpend(today.spent, spent);
  if (stranger === undefined) return;
  const { strangers } = today;
  strangers.spent = addSpend(strangers.spent, spent);
  strangers.spentBy.set(stranger, addSpend(strangers.spentBy.get(stranger) ?? NO_SPEND, spent));
}

/** Spend that is set aside, and not yet used or given back. */
export interface Reserved {
  reserved: Spend;
  stranger?: string;
}

export function reservedIn({ turns }: ModelUsage): Reserved[] {
  return [...turns.values()].map(({ started }) => started.data);
}

export function dateOf({ config }: Employee, now: number): string {
  return localTime(now, config.timezone).date;
}

export function foldBudgets({ usage }: EmployeeState, event: LogEvent): void {
  if (event.type !== 'limit.reached') return;
  usage.today = dayOf(usage, event.data.day);
  usage.today.announced.push(event.data.limit);
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    usage: ModelUsage;
  }
}
