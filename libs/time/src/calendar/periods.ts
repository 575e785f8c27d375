import type { CalendarRecurrence } from '../recurrence.js';
import {
  clampedDayOf,
  dateOf,
  firstDayOf,
  lastDayOf,
  modulo,
  mondayOf,
  monthIn,
  monthOf,
  nthWeekdayOf,
  weekdayOf,
  type Day,
  type Month,
} from './days.js';
import { lunarDaysIn, solarTermIn } from './lunar.js';
import { nthWorkdayIn, type WorkCalendar } from './work-calendar.js';
import { wallTime } from './zone.js';

/** The days that a repeat names, with those that it leaves out taken from its start. */
export function patternOf(recurrence: CalendarRecurrence) {
  const { start, zone, offset } = recurrence;
  const firstDay = wallTime(Date.parse(start), zone).day - (offset?.days ?? 0);
  const { month, dayOfMonth } = dateOf(firstDay);
  return {
    firstDay,
    weekdays: sortedOr(recurrence.weekdays, weekdayOf(firstDay)),
    monthDays: sortedOr(recurrence.monthDays, dayOfMonth),
    months: sortedOr(recurrence.months, month),
  };
}

function sortedOr(values: number[] | undefined, fallback: number): number[] {
  // "The last" is -1, and belongs at the end.
  const rank = (value: number) => modulo(value, 100);
  return values?.length ? [...new Set(values)].sort((a, b) => rank(a) - rank(b)) : [fallback];
}

/** Numbers the days, weeks, months or years, so that the right one is reached without walking. */
export interface Periods {
  firstDay: Day;
  periodOf: (day: Day) => number;
  daysIn: (period: number) => Day[];
}

/** A lunar year ends as late as this many days into the next civil one. */
const LUNAR_YEAR_LAG = 52;

export function periodsOf(recurrence: CalendarRecurrence, calendar: WorkCalendar): Periods {
  const { firstDay, weekdays, monthDays, months } = patternOf(recurrence);
  const { unit, weekOfMonth, nthWorkday, dates, solarTerm } = recurrence;

  if (recurrence.lunar) {
    return {
      firstDay,
      periodOf: (day) => dateOf(day - LUNAR_YEAR_LAG).year,
      daysIn: (year) => lunarDaysIn(year, recurrence.months, monthDays),
    };
  }

  function daysInWeek(monday: Day): Day[] {
    if (nthWorkday !== undefined) return nthWorkdayIn(monday, monday + 6, nthWorkday, calendar);
    return weekdays.map((weekday) => monday + weekday - 1);
  }

  function daysInMonth(month: Month): Day[] {
    if (nthWorkday !== undefined)
      return nthWorkdayIn(firstDayOf(month), lastDayOf(month), nthWorkday, calendar);
    return weekOfMonth === undefined
      ? monthDays.map((dayOfMonth) => clampedDayOf(month, dayOfMonth))
      : weekdays.map((weekday) => nthWeekdayOf(month, weekday, weekOfMonth));
  }

  function daysInYear(year: number): Day[] {
    if (solarTerm !== undefined) return solarTermIn(year, solarTerm);
    if (dates) return dates.map(({ month, day }) => clampedDayOf(monthIn(year, month), day));
    return months.flatMap((month) => daysInMonth(monthIn(year, month)));
  }

  switch (unit) {
    case 'day': {
      const allowed = (day: Day) => !recurrence.weekdays || weekdays.includes(weekdayOf(day));
      return { firstDay, periodOf: (day) => day, daysIn: (day) => [day].filter(allowed) };
    }
    case 'week': {
      const firstMonday = mondayOf(firstDay);
      return {
        firstDay,
        periodOf: (day) => Math.floor((day - firstMonday) / 7),
        daysIn: (week) => daysInWeek(firstMonday + week * 7),
      };
    }
    case 'month':
      return { firstDay, periodOf: monthOf, daysIn: daysInMonth };
    case 'year':
      return { firstDay, periodOf: (day) => dateOf(day).year, daysIn: daysInYear };
  }
}
