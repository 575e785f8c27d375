import type { WorkCalendar } from './calendar/work-calendar.js';
import type { Recurrence } from './recurrence.js';

/**
 * What a person said about time, in either language, before it meets a clock or a zone.
 * It is plain data, but not for the log: store their words.
 */
export interface When {
  year?: number;
  month?: number;
  /** -1 is the last day. */
  monthDays?: number[];
  /** Monday is 1. */
  weekdays?: number[];
  /** Which of the month's `weekdays`: 1 is the first, -1 the last. */
  weekOfMonth?: number;
  weekend?: true;
  /** Counted on the calendar from the current one: tomorrow is day 1, next week is week 1. */
  relativeDay?: number;
  relativeWeek?: number;
  relativeMonth?: number;
  relativeYear?: number;
  /** "3 Fridays from now". */
  weekdaysAhead?: number;

  clocks?: Clock[];
  dayPart?: DayPart;
  /** "This time tomorrow". */
  sameTime?: true;
  /** The sentence is about waking up, so 6 is 06:00. */
  waking?: true;
  zone?: string;

  /** From now: "in 2 hours". */
  delay?: Duration;
  /** From the rest of the expression, or from some event: "10 minutes before". */
  offset?: Duration;

  repeat?: Repeat;
  from?: When;
  until?: When;
  lasting?: Duration;
  /** The weekdays of "except Sunday". `findWhen` takes them out of the repeat, so it gives none. */
  except?: number[];

  /** "Later", "after lunch": not enough, unless a clock time comes with it. */
  loose?: true;
  /** It describes the subject ("Friday's table"), and may not be when to speak. */
  aside?: true;
  problem?: Problem;
  /** Which half a conflict lies in, and so what an answer has to settle. */
  doubt?: 'day' | 'hour';
}

export interface Clock {
  hour: number;
  /** Negative in "ten to three". */
  minute: number;
  ms?: number;
  /** Which half of the day, where that was said; `exact` is the 24-hour clock. */
  half?: 'am' | 'pm' | 'exact';
  dayPart?: DayPart;
}

export type DayPart =
  | 'smallHours'
  | 'earlyMorning'
  | 'morning'
  | 'forenoon'
  | 'noon'
  | 'afternoon'
  | 'evening'
  | 'night'
  | 'lateNight';

/** Months and days are counted on the calendar; `ms` is elapsed time. */
export interface Duration {
  months: number;
  days: number;
  workdays: number;
  ms: number;
}

export type Repeat =
  | { unit: 'ms'; every: number }
  | { unit: 'day' | 'week' | 'month' | 'year'; every: number; workdays?: true };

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
  /** Which days are workdays. Without it, Monday to Friday. */
  calendar?: WorkCalendar;
}

export type Resolution =
  | { kind: 'at'; dueAt: number; recurrence?: Recurrence }
  | { kind: 'past'; at: number }
  | { kind: 'unclear'; why: Problem };
