import { DAY, MINUTE, formatClock, mondayOf, parseClock, type Day } from '../calendar/days.js';
import { nextOccurrence } from '../calendar/occurrence.js';
import { patternOf } from '../calendar/periods.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { durationOf, hasDate, hasTimeOfDay, without } from '../parts.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import type { TimeContext, Problem, Resolution, When } from '../when.js';
import { isWithinReason } from './dates.js';
import { unclear } from './once.js';
import { firstOf } from './repeat.js';
import { excepting } from './repeat-limits.js';
import { timesOfRepeat } from './repeat-times.js';
import { resolveWhen } from './resolve-when.js';
import { exactly } from './times-of-day.js';

/** Changes what `when` names in a repeat and keeps the rest: "move the daily one to 10". */
export function retime(old: Recurrence, when: When, context: TimeContext): Resolution {
  const { now } = context;
  // Single occurrences were changed with the old times in mind.
  const recurrence = { ...old, skipped: undefined, added: undefined };
  if (when.problem) return unclear(when.problem);
  if (!isWithinReason(when)) return unclear('invalid');
  if (when.repeat) return withNewRepeat(recurrence, when, context);
  if (when.except) return skipping(old, when, context);
  if (when.hours ?? when.lasting ?? when.count ?? when.also) return unclear('unsupported');
  const shift = durationOf(when);

  if (recurrence.kind === 'interval') {
    if (shift !== undefined) {
      const start = (nextOccurrence(recurrence, now) ?? now) + shift;
      return firstOf({ ...recurrence, start: new Date(start).toISOString() }, context);
    }
    const first = resolveWhen(when, context);
    if (first.kind !== 'at') return first;
    return firstOf({ ...recurrence, start: new Date(first.dueAt).toISOString() }, context);
  }

  const times = shift === undefined ? timesFor(recurrence, when) : shiftedTimes(recurrence, shift);
  if (typeof times === 'string') return unclear(times);
  const days = shift === undefined ? daysFor(recurrence, when) : {};
  if (typeof days === 'string') return unclear(days);

  const zone = when.zone ?? recurrence.zone;
  const start = new Date(instantAt(firstDayAfterMove(recurrence, context), 0, zone)).toISOString();
  const clock = when.zone && { pinned: true, trips: undefined };
  return firstOf({ ...recurrence, ...days, ...clock, zone, times, start }, context);
}

/** "Skip tomorrow". */
function skipping(recurrence: Recurrence, when: When, context: TimeContext): Resolution {
  if (recurrence.kind === 'interval' || hasDate(when) || hasTimeOfDay(when))
    return unclear('unsupported');
  const left = excepting(recurrence, when.except ?? [], context);
  return typeof left === 'string' ? unclear(left) : firstOf(left, context);
}

/** An end that is still ahead stays, unless the new repeat names its own. */
function withNewRepeat(old: Recurrence, when: When, context: TimeContext): Resolution {
  const { now, zone, calendar } = context;
  const keepsTimes = old.kind === 'calendar' && when.repeat?.unit !== 'ms' && !hasTimeOfDay(when);
  const moved = keepsTimes
    ? resolveWhen(keepingTimes(old, when), { now, zone: old.zone, calendar })
    : resolveWhen(when, { now, zone, calendar });
  const recurrence = moved.kind === 'at' ? moved.recurrence : undefined;
  const { until } = old;
  if (!recurrence || recurrence.until || !until || Date.parse(until) <= now) return moved;
  return firstOf({ ...recurrence, until }, context);
}

/** The start keeps its date where it was chosen, or where "every other week" is counted from it. */
function firstDayAfterMove(recurrence: CalendarRecurrence, { now, calendar }: TimeContext): Day {
  const firstDay = patternOf(recurrence).firstDay + (recurrence.offset?.days ?? 0);
  const today = wallTime(now, recurrence.zone).day;
  if (firstDay <= today) return firstDay;
  if (recurrence.every > 1) return recurrence.unit === 'week' ? mondayOf(firstDay) : firstDay;

  const startedNow = { ...recurrence, start: new Date(now).toISOString() };
  const namesItsDays =
    recurrence.unit === 'day' || (recurrence.weekdays ?? recurrence.monthDays) !== undefined;
  const wasPutOff =
    nextOccurrence(startedNow, now, calendar) !== nextOccurrence(recurrence, now, calendar);
  return namesItsDays && !wasPutOff ? today : firstDay;
}

function keepingTimes({ times, zone, pinned }: CalendarRecurrence, when: When): When {
  const clocks = times.map((time) => exactly(parseClock(time)));
  return { ...(pinned && { zone }), ...when, clocks };
}

function timesFor({ times, unit }: CalendarRecurrence, when: When): string[] | Problem {
  if (!hasTimeOfDay(when)) return hasDate(when) ? times : 'vague';
  const [only, ...others] = times;
  const moved = timesOfRepeat(when, only && others.length === 0 ? parseClock(only) : undefined);
  if (typeof moved === 'string') return moved;
  // Midnight would be on the day after the one that is named.
  if (unit !== 'day' && moved.some((time) => time >= DAY)) return 'unsupported';
  return [...new Set(moved.map(formatClock))].sort();
}

function shiftedTimes({ times }: CalendarRecurrence, shift: number): string[] | Problem {
  const moved = times.map((time) => parseClock(time) + shift);
  const fits = (time: number) => time >= 0 && time < DAY && time % MINUTE === 0;
  return moved.every(fits) ? moved.map(formatClock) : 'unsupported';
}

/** A weekly repeat can move to another weekday and a monthly one to another day, but not to a date. */
function daysFor(
  recurrence: CalendarRecurrence,
  when: When,
): Partial<CalendarRecurrence> | Problem {
  const { weekdays, monthDays } = when;
  if (!hasDate(when)) return {};
  if (recurrence.offset ?? recurrence.lunar ?? when.lunar) return 'unsupported';
  if (weekdays && recurrence.unit === 'week' && !hasDate(without(when, 'weekdays'))) {
    return { weekdays, workdays: undefined, nthWorkday: undefined };
  }
  if (monthDays && recurrence.unit === 'month' && !hasDate(without(when, 'monthDays'))) {
    const exist = monthDays.every((day) => day !== 0 && day <= 31);
    const others = { weekOfMonth: undefined, weekdays: undefined, nthWorkday: undefined };
    return exist ? { monthDays, ...others } : 'invalid';
  }
  return 'unsupported';
}
