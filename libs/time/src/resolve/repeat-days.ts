import {
  LAST,
  WEEKEND,
  dateOf,
  lastDayOf,
  monthIn,
  weekdayOf,
  type Day,
} from '../calendar/days.js';
import { isFromEnd, without } from '../parts.js';
import type { CalendarRecurrence } from '../recurrence.js';
import type { CalendarRepeat, Problem, When } from '../when.js';

/** The days on which a repeat falls. */
export type Pattern = Omit<CalendarRecurrence, 'kind' | 'zone' | 'times' | 'start' | 'until'>;

const LEAP_YEAR = 2000;
const LONGEST_LUNAR_MONTH = 30;

/** What is left of its date once the pattern is taken out. */
export function withoutPattern(when: When, { unit }: CalendarRepeat): When {
  const pattern = ['weekdays', 'weekend', 'monthDays', 'weekOfMonth', 'nthWorkday'] as const;
  const limits = ['from', 'until', 'clocks', 'dayPart', 'offset'] as const;
  const date = without(when, ...pattern, 'monthOfQuarter', ...limits);
  return unit === 'year' ? without(date, 'month', 'solarTerm') : date;
}

/** `firstDay` stands in for days that are not named. "Twice a week" has to name both. */
export function daysOfRepeat(
  when: When,
  repeat: CalendarRepeat,
  timesADay: number,
  firstDay?: Day,
): Pattern | Problem {
  const pattern =
    repeat.unit === 'day' || repeat.unit === 'week'
      ? daysOfWeek(when, repeat, firstDay)
      : daysOfMonths(when, repeat, firstDay);
  if (typeof pattern === 'string' || !when.frequency) return pattern;

  const { weekdays, monthDays, months, dates } = pattern;
  const days = (dates ?? monthDays ?? weekdays ?? [firstDay]).length * (months?.length ?? 1);
  const named = when.frequency.per === 'day' ? timesADay : days * timesADay;
  return named === when.frequency.times ? pattern : 'vague';
}

function weekdaysOf(when: When): number[] | undefined {
  return when.weekend ? WEEKEND : when.weekdays && [...new Set(when.weekdays)].sort();
}

function daysOfWeek(when: When, repeat: CalendarRepeat, firstDay?: Day): Pattern | Problem {
  const { unit, every, workdays } = repeat;
  const { nthWorkday } = when;
  const weekdays = weekdaysOf(when);
  if (when.monthDays ?? when.weekOfMonth ?? when.lunar) return 'conflict';
  if (nthWorkday !== undefined) return unit === 'week' ? { unit, every, nthWorkday } : 'conflict';
  if (weekdays && unit === 'day' && every > 1) return 'unsupported';
  if (weekdays) return { unit: 'week', every, weekdays, ...(workdays && { workdays }) };
  if (unit === 'day') return { unit, every };
  return firstDay === undefined ? 'vague' : { unit, every, weekdays: [weekdayOf(firstDay)] };
}

function daysOfMonths(when: When, repeat: CalendarRepeat, firstDay?: Day): Pattern | Problem {
  const { unit, every } = repeat;
  const { weekOfMonth, nthWorkday, solarTerm, dates } = when;
  if (when.lunar) return lunarDays(when, repeat);
  if (solarTerm !== undefined) return unit === 'year' ? { unit, every, solarTerm } : 'conflict';
  if (dates) {
    return dates.every(({ month, day }) => exists(month, day)) ? { unit, every, dates } : 'invalid';
  }

  const first = firstDay === undefined ? undefined : dateOf(firstDay);
  const period = monthsOf(when, repeat, first?.month);
  if (typeof period === 'string') return period;

  if (nthWorkday !== undefined) return { ...period, nthWorkday };
  const weekdays = weekdaysOf(when);
  if (weekdays) {
    if (weekOfMonth === undefined) return 'vague';
    return weekOfMonth > 4 ? 'unsupported' : { ...period, weekdays, weekOfMonth };
  }
  const monthDays = when.monthDays ?? (first && [first.dayOfMonth]);
  if (!monthDays) return 'vague';
  const isInSome = (day: number) => (period.months ?? [1]).some((one) => exists(one, day));
  return monthDays.every(isInSome) ? { ...period, monthDays } : 'invalid';
}

function monthsOf(when: When, repeat: CalendarRepeat, firstMonth?: number): Pattern | Problem {
  const { unit, every, aligned } = repeat;
  const month = when.month ?? firstMonth;
  if (month !== undefined && !exists(month, 1)) return 'invalid';
  if (unit === 'year') return month === undefined ? 'vague' : { unit, every, months: [month] };

  const place = when.monthOfQuarter ?? (isFromEnd(when) ? every : undefined);
  if (!aligned || ((when.from ?? month) !== undefined && place === undefined))
    return { unit, every };
  const months = Array.from({ length: 12 / every }, (_, index) => index * every + (place ?? 1));
  return { unit: 'year', every: 1, months };
}

function lunarDays({ month, monthDays }: When, { unit, every }: CalendarRepeat): Pattern | Problem {
  if (every > 1) return 'unsupported';
  if (!monthDays || (unit === 'year') !== (month !== undefined)) return 'vague';
  if (monthDays.some((day) => day === 0 || day > LONGEST_LUNAR_MONTH)) return 'invalid';
  if (month === undefined) return { unit, every, lunar: true, monthDays };
  return exists(month, 1) ? { unit, every, lunar: true, months: [month], monthDays } : 'invalid';
}

function exists(month: number, day: number): boolean {
  const longest = dateOf(lastDayOf(monthIn(LEAP_YEAR, month))).dayOfMonth;
  return month >= 1 && month <= 12 && (day === LAST || (day >= 1 && day <= longest));
}
