import {
  DAY,
  LAST,
  dateOf,
  firstDayOf,
  lastDayOf,
  mondayOf,
  monthIn,
  monthOf,
  nthWeekdayOf,
  weekdayOf,
  weekdayOnOrAfter,
  type Day,
  type Month,
} from '../calendar/days.js';
import { lunarDaysIn, solarTermIn } from '../calendar/lunar.js';
import { nthWorkdayIn, shifted, type WorkCalendar } from '../calendar/work-calendar.js';
import type { Duration, Problem, When } from '../when.js';

/** One day, or a stretch such as "next week". */
export interface Days {
  first: Day;
  last: Day;
}

const SATURDAY = 6;
/** 29 February may be eight years away. */
const YEARS_TO_SEARCH = 9;

/** The days that an expression names. What it leaves out is the next that fits, counting today. */
export function daysOf(when: When, today: Day, calendar?: WorkCalendar): Days | Problem {
  if ((when.weekdays?.length ?? 0) > 1 || (when.monthDays?.length ?? 0) > 1) return 'conflict';
  const base = when.delay ? shifted(today, when.delay, calendar) : today;
  const weekday = when.weekdays?.[0];
  const inWeek = when.nthWorkday !== undefined && when.relativeWeek !== undefined;
  const inMonth =
    when.month ?? when.relativeMonth ?? when.monthDays ?? when.weekOfMonth ?? when.nthWorkday;
  const year = when.relativeYear === undefined ? when.year : dateOf(today).year + when.relativeYear;

  let days: Days | Problem;
  if (when.lunar ?? when.solarTerm) days = dayOfChineseYear(when, year, base);
  else if (inWeek) days = workdayIn(daysInWeek(when, base), when, calendar) ?? 'invalid';
  else if (when.relativeQuarter !== undefined) days = daysInQuarter(when, base, calendar);
  else if (inMonth !== undefined) days = daysInMonth(when, year, base, calendar);
  else if (year !== undefined) days = wholeMonths(monthIn(year, 1), monthIn(year, 12));
  else if (when.relativeDay !== undefined) days = oneDay(base + when.relativeDay);
  else days = daysInWeek(when, base);
  if (typeof days === 'string' || days.first !== days.last) return days;

  const day = days.first;
  const agrees =
    (weekday === undefined || weekday === weekdayOf(day)) &&
    (when.relativeDay === undefined || day === today + when.relativeDay) &&
    (when.relativeWeek === undefined || mondayOf(day) === mondayOf(base) + 7 * when.relativeWeek);
  return agrees ? days : 'conflict';
}

function daysInWeek(when: When, base: Day): Days {
  const weekday = when.weekdays?.[0];
  const monday = mondayOf(base) + 7 * (when.relativeWeek ?? 0);
  const weekIsNamed = when.relativeWeek !== undefined || when.delay !== undefined;
  if (weekday === undefined) {
    if (when.weekend) return { first: monday + SATURDAY - 1, last: monday + 6 };
    return when.relativeWeek === undefined ? oneDay(base) : { first: monday, last: monday + 6 };
  }
  if (weekIsNamed) return oneDay(monday + weekday - 1);
  if (when.weekdaysAhead === undefined) return oneDay(weekdayOnOrAfter(base, weekday));
  return oneDay(weekdayOnOrAfter(base + 1, weekday) + 7 * (when.weekdaysAhead - 1));
}

function dayOfChineseYear(when: When, year: number | undefined, base: Day): Days | Problem {
  const { month, monthDays, solarTerm, relativeMonth } = when;
  if (relativeMonth !== undefined) return 'unsupported';
  if (!monthDays && solarTerm === undefined) return 'vague';
  if (monthDays?.some((day) => day === 0 || day > 30)) return 'invalid';

  // The last month of a lunar year falls in the next civil one.
  const { year: current } = dateOf(base);
  const years = year === undefined ? [current - 1, current, current + 1] : [year - 1, year];
  const days = years.flatMap((one) =>
    solarTerm === undefined
      ? lunarDaysIn(one, month === undefined ? undefined : [month], monthDays ?? [])
      : solarTermIn(one, solarTerm),
  );
  const named = days.filter((day) => year === undefined || dateOf(day).year === year);
  const day = named.find((one) => one >= base) ?? named.at(-1);
  return day === undefined ? 'invalid' : oneDay(day);
}

function daysInQuarter(when: When, base: Day, calendar?: WorkCalendar): Days | Problem {
  const { relativeQuarter = 0, monthOfQuarter } = when;
  const first = monthOf(base) - (monthOf(base) % 3) + 3 * relativeQuarter;
  if (monthOfQuarter === undefined) return wholeMonths(first, first + 2);
  return placeIn(first + monthOfQuarter - 1, when, calendar) ?? 'invalid';
}

function workdayIn({ first, last }: Days, { nthWorkday = 1 }: When, calendar?: WorkCalendar) {
  return nthWorkdayIn(first, last, nthWorkday, calendar).map(oneDay).at(0);
}

function daysInMonth(
  when: When,
  year: number | undefined,
  base: Day,
  calendar?: WorkCalendar,
): Days | Problem {
  if (when.month !== undefined && (when.month < 1 || when.month > 12)) return 'invalid';
  if (year !== undefined && (when.month ?? when.relativeMonth) === undefined) return 'vague';
  let passed: Days | undefined;
  for (const month of monthsToTry(when, year, base)) {
    const days = placeIn(month, when, calendar);
    if (days && days.last >= base) return days;
    passed ??= days;
  }
  return passed ?? 'invalid';
}

function monthsToTry(when: When, year: number | undefined, base: Day): Month[] {
  const current = monthOf(base);
  const { month } = when;
  if (month === undefined) {
    if (when.relativeMonth !== undefined || when.delay)
      return [current + (when.relativeMonth ?? 0)];
    return [current, current + 1, current + 2, current + 3];
  }
  if (year !== undefined) return [monthIn(year, month)];
  const first = monthIn(dateOf(base).year, month);
  return Array.from({ length: YEARS_TO_SEARCH }, (_, years) => first + 12 * years);
}

function placeIn(month: Month, when: When, calendar?: WorkCalendar): Days | undefined {
  const { monthDays, weekdays, weekOfMonth, nthWorkday } = when;
  const whole = wholeMonths(month, month);
  if (nthWorkday !== undefined) return workdayIn(whole, when, calendar);
  const [dayOfMonth, weekday] = [monthDays?.[0], weekdays?.[0]];
  let day: Day;
  if (dayOfMonth !== undefined) {
    day = dayOfMonth === LAST ? whole.last : whole.first + dayOfMonth - 1;
  } else if (weekOfMonth !== undefined && weekday !== undefined) {
    day = nthWeekdayOf(month, weekday, weekOfMonth);
  } else {
    return whole;
  }
  return day >= whole.first && day <= whole.last ? oneDay(day) : undefined;
}

function oneDay(day: Day): Days {
  return { first: day, last: day };
}

function wholeMonths(first: Month, last: Month): Days {
  return { first: firstDayOf(first), last: lastDayOf(last) };
}

const MAX_DAYS_AHEAD = 200 * 366;

/** Keeps date arithmetic far from where it overflows. */
export function isWithinReason(when: When | undefined): boolean {
  if (!when) return true;
  const daysIn = (length?: Duration) =>
    length ? length.months * 30 + length.days + length.workdays + length.ms / DAY : 0;
  const { repeat } = when;
  const unitInDays = { ms: 1 / DAY, day: 1, week: 7, month: 30, year: 365 };
  const reaches = [
    daysIn(when.delay),
    daysIn(when.offset),
    daysIn(when.lasting),
    (when.weekdaysAhead ?? 0) * 7,
    repeat ? repeat.every * unitInDays[repeat.unit] : 0,
  ];
  return (
    reaches.every((days) => Math.abs(days) <= MAX_DAYS_AHEAD) &&
    [when.from, when.until, ...(when.except ?? [])].every(isWithinReason)
  );
}
