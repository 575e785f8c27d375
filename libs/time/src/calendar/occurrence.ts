import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import { DAY, modulo, parseClock, parseDate, type Day } from './days.js';
import { endOf, legsOf, onClockOf, startOf } from './itinerary.js';
import { periodsOf } from './periods.js';
import { nextWorkdaySlot, slotAt, type Slot } from './slots.js';
import { PLAIN_WEEK, shifted, type WorkCalendar } from './work-calendar.js';
import { instantAt, wallTime } from './zone.js';

/** A repeat that meets only days off for this long is taken to have ended. */
const LONGEST_BREAK = 10 * 366 * DAY;

/** The first occurrence strictly after `after`, or undefined once the repeat has ended. */
export function nextOccurrence(
  recurrence: Recurrence,
  after: number,
  calendar: WorkCalendar = PLAIN_WEEK,
): number | undefined {
  const added = (recurrence.added ?? []).map(Date.parse).filter((at) => at > after);
  return earliestOf([nextRegular(recurrence, after, calendar), ...added]);
}

/** Like `nextOccurrence`, without those that were added. */
export function nextRegular(
  recurrence: Recurrence,
  after: number,
  calendar: WorkCalendar = PLAIN_WEEK,
): number | undefined {
  const gapAround = (at: number) =>
    recurrence.skipped?.find(({ from, to }) => Date.parse(from) <= at && at <= Date.parse(to));
  let next = nextOnAnyClock(recurrence, after, calendar);
  while (next !== undefined) {
    const gap = gapAround(next);
    if (!gap) break;
    next = nextOnAnyClock(recurrence, Date.parse(gap.to), calendar);
  }
  return next;
}

function nextOnAnyClock(recurrence: Recurrence, after: number, calendar: WorkCalendar) {
  if (recurrence.kind === 'interval' || !recurrence.trips)
    return nextOnOneClock(recurrence, after, calendar);
  const candidates = legsOf(recurrence)
    .filter((leg) => endOf(leg) > after)
    .map((leg) => {
      const from = Math.max(after, startOf(leg) - 1);
      const next = nextOnOneClock(onClockOf(leg.zone, recurrence), from, calendar);
      return next !== undefined && next < endOf(leg) ? next : undefined;
    });
  return earliestOf(candidates);
}

function earliestOf(instants: (number | undefined)[]): number | undefined {
  const known = instants.filter((at) => at !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

function nextOnOneClock(recurrence: Recurrence, after: number, calendar: WorkCalendar) {
  let slot = nextRepeatSlot(recurrence, after, calendar);
  while (slot?.skip) {
    if (slot.at - after > LONGEST_BREAK) return undefined;
    slot = nextRepeatSlot(recurrence, slot.at, calendar);
  }
  return slot?.at;
}

/** `first`, and those that follow it, up to `count` in all. */
export function occurrencesFrom(
  first: number,
  recurrence: Recurrence | undefined,
  count: number,
  calendar?: WorkCalendar,
): number[] {
  const instants = [first];
  while (recurrence && instants.length < count) {
    const next = nextOccurrence(recurrence, instants.at(-1) ?? first, calendar);
    if (next === undefined) break;
    instants.push(next);
  }
  return instants;
}

/** Like `nextOccurrence`, but it also stops at an occurrence that falls on a day off. */
export function nextRepeatSlot(
  recurrence: Recurrence,
  after: number,
  calendar: WorkCalendar,
): Slot | undefined {
  if (recurrence.kind === 'calendar' && recurrence.workdays) {
    const { zone, weekOfMonth } = recurrence;
    const weekly = weekOfMonth === undefined ? (recurrence.weekdays ?? []) : [];
    const next = (from: number, weekdays = recurrence.weekdays) =>
      nextByPattern({ ...recurrence, weekdays }, from, calendar);
    return nextWorkdaySlot({ zone, weekdays: weekly, next }, after, calendar);
  }
  const at = nextByPattern(recurrence, after, calendar);
  if (at === undefined) return undefined;
  return countsWorkdays(recurrence) ? slotAt(at, recurrence.zone, calendar) : { at };
}

/** Whether the work calendar decides when it falls. */
export function countsWorkdays(recurrence: Recurrence): recurrence is CalendarRecurrence {
  if (recurrence.kind === 'interval') return false;
  const { workdays = false, nthWorkday, offset } = recurrence;
  return workdays || nthWorkday !== undefined || (offset?.workdays ?? 0) !== 0;
}

function nextByPattern(recurrence: Recurrence, after: number, calendar: WorkCalendar) {
  const start = Date.parse(recurrence.start);
  const until = recurrence.until === undefined ? Infinity : Date.parse(recurrence.until);
  const from = Math.max(after, start - 1);
  const next =
    recurrence.kind === 'interval'
      ? start + (Math.floor((from - start) / recurrence.everyMs) + 1) * recurrence.everyMs
      : nextOnCalendar(recurrence, from, calendar);
  return next !== undefined && next <= until ? next : undefined;
}

function nextOnCalendar(recurrence: CalendarRecurrence, after: number, calendar: WorkCalendar) {
  const { zone, except = [] } = recurrence;
  const times = recurrence.times.map(parseClock);
  // A skipped time late yesterday may have moved into today.
  let day = nextDay(recurrence, wallTime(after, zone).day - 1, calendar);
  while (day !== undefined) {
    const candidate = day;
    const gap = except.find(
      ({ from, to }) => parseDate(from) <= candidate && candidate <= parseDate(to),
    );
    const instants = gap ? [] : times.map((time) => instantAt(candidate, time, zone));
    const ahead = instants.filter((at) => at > after);
    if (ahead.length > 0) return Math.min(...ahead);
    day = nextDay(recurrence, (gap ? parseDate(gap.to) : day) + 1, calendar);
  }
  return undefined;
}

/** Enough for "every 2 days, on Mondays" to come round; a repeat that has not by then never will. */
const PERIODS_TO_SEARCH = 10;
/** Months and workdays do not count back to quite the day that they counted on from. */
const LEEWAY = { months: 3, workdays: 20 };

/** The first of the pattern's days from `earliest` on. */
function nextDay(recurrence: CalendarRecurrence, earliest: Day, calendar: WorkCalendar) {
  const { every, offset: { months = 0, days = 0, workdays = 0 } = {} } = recurrence;
  const { firstDay, periodOf, daysIn } = periodsOf(recurrence, calendar);
  const back = { months: -months, days: -days, workdays: -workdays };
  const leeway = (months === 0 ? 0 : LEEWAY.months) + (workdays === 0 ? 0 : LEEWAY.workdays);
  const current = periodOf(shifted(earliest, back, calendar) - leeway);
  const first = current + modulo(periodOf(firstDay) - current, every);

  for (let step = 0; step < PERIODS_TO_SEARCH + leeway; step++) {
    const ahead = daysIn(first + step * every)
      .map((day) => shifted(day, { months, days, workdays }, calendar))
      .filter((day) => day >= earliest);
    if (ahead.length > 0) return Math.min(...ahead);
  }
  return undefined;
}
