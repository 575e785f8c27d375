import type { Recurrence } from './recurrence.js';

/** What a person said about time, before it meets a clock. Not for the log: store their words. */
export interface When {
  problem?: Problem;
}

export type Problem = 'vague' | 'invalid' | 'conflict' | 'unsupported';

export interface Span {
  start: number;
  end: number;
}

export interface Context {
  now: number;
  zone: string;
  /** The due instant of the reminder that is being moved. */
  around?: number;
}

export type Resolution =
  | { kind: 'at'; dueAt: number; recurrence?: Recurrence }
  | { kind: 'past'; at: number }
  | { kind: 'unclear'; why: Problem };
