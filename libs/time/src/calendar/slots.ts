import { MONDAY_TO_FRIDAY, WHOLE_WEEK, dateOf, formatDate } from './days.js';
import { dayStatus, type WorkCalendar } from './work-calendar.js';
import { instantAt, wallTime } from './zone.js';

export interface Slot {
  at: number;
  /** The schedule names this moment, but the day is not worked. */
  skip?: { reason: 'day_off'; name?: string };
  /** The year, if it has no holiday data and Monday to Friday stood in. */
  calendarMissing?: number;
}

/** What repeats and cron expressions have in common. */
export interface Pattern {
  zone: string;
  /** The days that it names in every week. Monday is 1. */
  weekdays: number[];
  /** Its first instant strictly after `after`, on other weekdays if those are given. */
  next: (after: number, weekdays?: number[]) => number | undefined;
}

/** A moment that the work calendar has decided. */
export function slotAt(at: number, zone: string, calendar: WorkCalendar): Slot {
  const { day } = wallTime(at, zone);
  const { known } = dayStatus(calendar, formatDate(day));
  return known ? { at } : { at, calendarMissing: dateOf(day).year };
}

/** Any pattern loses its days off. One that names the whole working week also gains make-up days. */
export function nextWorkdaySlot(
  { zone, weekdays, next }: Pattern,
  after: number,
  calendar: WorkCalendar,
): Slot | undefined {
  const namesWorkingWeek = MONDAY_TO_FRIDAY.every((weekday) => weekdays.includes(weekday));
  const candidates = namesWorkingWeek ? WHOLE_WEEK : undefined;

  let at = next(after, candidates);
  while (at !== undefined) {
    const { day } = wallTime(at, zone);
    const { working, name } = dayStatus(calendar, formatDate(day));
    const slot = slotAt(at, zone, calendar);
    if (working) return slot;

    const isNamed = next(at - 1) === at;
    if (isNamed) return { ...slot, skip: { reason: 'day_off', ...(name && { name }) } };
    at = next(Math.max(at, instantAt(day + 1, 0, zone) - 1), candidates);
  }
  return undefined;
}
