import type { Itinerary } from './calendar/itinerary.js';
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
  /** "This Sunday" is one day, where in "except Sunday" it is all of them. */
  coming?: true;
  /** Which workday of the week or the month: 1 is the first, -1 the last. */
  nthWorkday?: number;
  /** `month` and `monthDays` are those of the Chinese calendar. */
  lunar?: true;
  /** 小寒 is 1. */
  solarTerm?: number;
  /** Counted on the calendar from the current one: tomorrow is day 1, next week is week 1. */
  relativeDay?: number;
  relativeWeek?: number;
  relativeMonth?: number;
  relativeQuarter?: number;
  relativeYear?: number;
  /** From 1 to 3. */
  monthOfQuarter?: number;
  /** "3 Fridays from now". */
  weekdaysAhead?: number;

  clocks?: ClockTime[];
  dayPart?: DayPart;
  /** "From 9 to 6". In an exception, one end may be open: "not after 10pm". */
  hours?: { from?: ClockTime; to?: ClockTime };
  onTheHour?: true;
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
  /** The days to which a repeat within the day keeps: "every hour on weekdays". */
  onDays?: CalendarRepeat;
  /** For a yearly repeat with several: "every 1 March and 15 May". */
  dates?: { month: number; day: number }[];
  /** "Twice a day", which the days and times that are named have to match. */
  frequency?: { times: number; per: CalendarRepeat['unit'] };
  from?: When;
  until?: When;
  lasting?: Duration;
  /** "5 times". */
  count?: number;
  except?: When[];
  /** In an exception, the public holidays. */
  holidays?: true;

  /** The rest of a list: "on Monday at 9 and on Friday at 3". */
  also?: When[];
  /** A day that was mentioned, and may be the day to speak: "I fly on Friday, remind me at 9". */
  perhaps?: When;

  /** "Later", "after lunch": not enough, unless a clock time comes with it. */
  loose?: true;
  /** It describes the subject ("Friday's table"), and may not be when to speak. */
  aside?: true;
  problem?: Problem;
  /** Which half a conflict lies in, and so what an answer has to settle. */
  doubt?: 'day' | 'hour';
}

export interface ClockTime {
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

export interface CalendarRepeat {
  unit: 'day' | 'week' | 'month' | 'year';
  every: number;
  workdays?: true;
  /** "Every quarter" keeps to the calendar's quarters, unless it is given a start. */
  aligned?: true;
}

export type Repeat = { unit: 'ms'; every: number } | CalendarRepeat;

export type Problem = 'vague' | 'invalid' | 'conflict' | 'whichDay' | 'whichDays' | 'unsupported';

export interface Span {
  start: number;
  end: number;
}

export interface TimeContext {
  now: number;
  zone: string;
  /** The due instant of the reminder that is being moved. */
  around?: number;
  /** Which days are workdays. Without it, Monday to Friday. */
  calendar?: WorkCalendar;
  /** Of a speaker who travels: a single time is on the clock of where they will be that day. */
  itinerary?: Itinerary;
}

export type Resolution =
  | { kind: 'at'; dueAt: number; recurrence?: Recurrence }
  | { kind: 'past'; at: number }
  | { kind: 'unclear'; why: Problem };
