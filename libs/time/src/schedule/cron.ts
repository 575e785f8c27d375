import { createRequire } from 'node:module';
import type * as CronParser from 'cron-parser';
import {
  HOUR,
  LAST,
  MINUTE,
  SECOND,
  dateOf,
  lastDayOf,
  monthOf,
  weekdayOf,
  type Day,
} from '../calendar/days.js';

export interface Cron {
  /** Each minute of the day that it names, in milliseconds from midnight, in order. */
  minutes: number[];
  /** In milliseconds from the start of such a minute, in order. */
  seconds: number[];
  months: number[];
  /** -1 is the last day. A day fires if it is one of these, or of either kind of weekday. */
  monthDays: number[];
  /** Monday is 1. */
  weekdays: number[];
  /** "The second Monday of the month"; -1 is the last. */
  nthWeekdays: { weekday: number; nth: number }[];
}

const FIELDS = 'minute, hour, day of month, month, day of week';
const NEVER_FIRES = 'no date matches it, so it would never run';
/** The fifth Monday of a February can be 40 years away. */
const DAYS_TO_SEARCH = 41 * 366;
const MAX_REMEMBERED = 500;

const require = createRequire(import.meta.url);
const remembered = new Map<string, Cron | string>();

/** What is wrong with a cron expression, or undefined if nothing is. */
export function problemWithCron(text: string): string | undefined {
  const cron = readCron(text);
  return typeof cron === 'string' ? cron : undefined;
}

/** The expression's meaning, or its problem. */
export function readCron(text: string): Cron | string {
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const cron = remembered.get(text) ?? read(text);
  remembered.set(text, cron);
  return cron;
}

function read(text: string): Cron | string {
  // Sunday is both 0 and 7, and only 7 can end a range.
  const expression = text
    .normalize('NFKC')
    .trim()
    .replace(/(?<!sun|0)-sun\b/gi, '-7');
  const count = expression.match(/\S+/g)?.length ?? 0;
  // The parser would fill in missing fields.
  if (count !== 5 && count !== 6 && !/^@\w+$/.test(expression)) {
    return `expected five fields (${FIELDS}), or six with seconds first, but it has ${count}`;
  }

  // Loaded on first use, since it brings a date library that most processes never need.
  const { CronExpressionParser } = require('cron-parser') as typeof CronParser;
  try {
    // Without a seed, `H` would be another minute after each restart.
    const cron = cronOf(CronExpressionParser.parse(expression, { hashSeed: expression }).fields);
    return nextCronDay(cron, 0) === undefined ? NEVER_FIRES : cron;
  } catch (error) {
    const { message } = error as Error;
    return message.includes('explicit day of month') ? NEVER_FIRES : `${message} (${FIELDS})`;
  }
}

function cronOf(fields: CronParser.CronFieldCollection): Cron {
  const { second, minute, hour, dayOfMonth, month, dayOfWeek } = fields;
  // When both day fields are given, either may match. Beside the other, a `*` adds nothing.
  const monthDays = dayOfMonth.isWildcard ? [] : [...dayOfMonth.values];
  const weekdays = dayOfWeek.isWildcard && !dayOfMonth.isWildcard ? [] : [...dayOfWeek.values];
  const named = weekdays.map(String).map((value) => ({
    weekday: parseInt(value.replace(/^0/, '7')),
    nth: value.endsWith('L') ? LAST : dayOfWeek.nthDay,
  }));
  return {
    minutes: hour.values.flatMap((hours) =>
      minute.values.map((minutes) => hours * HOUR + minutes * MINUTE),
    ),
    seconds: second.values.map((seconds) => seconds * SECOND),
    months: [...month.values],
    monthDays: monthDays.map((value) => (value === 'L' ? LAST : value)),
    weekdays: named.filter(({ nth }) => !nth).map(({ weekday }) => weekday),
    nthWeekdays: named.filter(({ nth }) => nth),
  };
}

/** The first day that it names, counting `from` itself. */
export function nextCronDay(cron: Cron, from: Day): Day | undefined {
  for (let day = from; day < from + DAYS_TO_SEARCH; day++) {
    if (names(cron, day)) return day;
  }
  return undefined;
}

function names({ months, monthDays, weekdays, nthWeekdays }: Cron, day: Day): boolean {
  const { month, dayOfMonth } = dateOf(day);
  if (!months.includes(month)) return false;
  const daysLeft = lastDayOf(monthOf(day)) - day;
  const isNth = (nth: number) => (nth === LAST ? daysLeft < 7 : Math.ceil(dayOfMonth / 7) === nth);
  return (
    monthDays.includes(dayOfMonth) ||
    (daysLeft === 0 && monthDays.includes(LAST)) ||
    weekdays.includes(weekdayOf(day)) ||
    nthWeekdays.some(({ weekday, nth }) => weekday === weekdayOf(day) && isNth(nth))
  );
}
