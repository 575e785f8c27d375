export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

/** A calendar date in no zone, as days since 1970-01-01, so that date arithmetic is addition. */
export type Day = number;

/** A calendar month, as months since the year 0. */
export type Month = number;

export const LAST = -1;
export const MONDAY_TO_FRIDAY = [1, 2, 3, 4, 5];
export const WEEKEND = [6, 7];
export const WHOLE_WEEK = [...MONDAY_TO_FRIDAY, ...WEEKEND];

export function dateOf(day: Day): { year: number; month: number; dayOfMonth: number } {
  const date = new Date(day * DAY);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    dayOfMonth: date.getUTCDate(),
  };
}

/** Monday is 1. */
export function weekdayOf(day: Day): number {
  return modulo(day + 3, 7) + 1;
}

export function mondayOf(day: Day): Day {
  return day - weekdayOf(day) + 1;
}

export function weekdayOnOrAfter(day: Day, weekday: number): Day {
  return day + modulo(weekday - weekdayOf(day), 7);
}

export function monthIn(year: number, month: number): Month {
  return year * 12 + month - 1;
}

export function monthOf(day: Day): Month {
  const { year, month } = dateOf(day);
  return monthIn(year, month);
}

export function firstDayOf(month: Month): Day {
  return new Date(0).setUTCFullYear(0, month, 1) / DAY;
}

export function lastDayOf(month: Month): Day {
  return firstDayOf(month + 1) - 1;
}

/** A day that the month is too short for becomes its last. */
export function clampedDayOf(month: Month, dayOfMonth: number): Day {
  const last = lastDayOf(month);
  return dayOfMonth === LAST ? last : Math.min(firstDayOf(month) + dayOfMonth - 1, last);
}

export function nthWeekdayOf(month: Month, weekday: number, nth: number): Day {
  if (nth === LAST) return weekdayOnOrAfter(lastDayOf(month) - 6, weekday);
  return weekdayOnOrAfter(firstDayOf(month), weekday) + 7 * (nth - 1);
}

export function addMonths(day: Day, months: number): Day {
  return clampedDayOf(monthOf(day) + months, dateOf(day).dayOfMonth);
}

/** `YYYY-MM-DD`. */
export function formatDate(day: Day): string {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

export function parseDate(date: string): Day {
  return Date.parse(date) / DAY;
}

/** `HH:MM` for a time counted from midnight. */
export function formatClock(msOfDay: number): string {
  return new Date(msOfDay).toISOString().slice(11, 16);
}

export function parseClock(clock: string): number {
  return Number(clock.slice(0, 2)) * HOUR + Number(clock.slice(3)) * MINUTE;
}

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}
