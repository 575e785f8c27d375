import { DAY, MINUTE, formatClock, mondayOf, parseClock, type Day } from '../calendar/days.js';
import { nextOccurrence, patternOf } from '../calendar/occurrence.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { durationOf, hasDate, hasTimeOfDay, without } from '../parts.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import type { Clock, Context, Problem, Resolution, When } from '../when.js';
import { isWithinReason } from './dates.js';
import { unclear } from './once.js';
import { firstOf, timesOfRepeat } from './repeat.js';
import { resolveWhen } from './resolve-when.js';

/** Changes what `when` names in a repeat and keeps the rest: "move the daily one to 10". */
export function retime(recurrence: Recurrence, when: When, context: Context): Resolution {
  const { now } = context;
  if (when.problem) return unclear(when.problem);
  if (!isWithinReason(when)) return unclear('invalid');
  if (when.repeat) return withNewRepeat(recurrence, when, context);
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
  return firstOf({ ...recurrence, ...days, zone, times, start }, context);
}

/** An end that is still ahead stays, unless the new repeat names its own. */
function withNewRepeat(old: Recurrence, when: When, context: Context): Resolution {
  const { now, zone, calendar } = context;
  const moved = resolveWhen(keepingTimes(old, when), { now, zone, calendar });
  const recurrence = moved.kind === 'at' ? moved.recurrence : undefined;
  const { until } = old;
  if (!recurrence || recurrence.until || !until || Date.parse(until) <= now) return moved;
  return firstOf({ ...recurrence, until }, context);
}

/** The start keeps its date where it was chosen, or where "every other week" is counted from it. */
function firstDayAfterMove(recurrence: CalendarRecurrence, { now, calendar }: Context): Day {
  const { firstDay } = patternOf(recurrence);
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

function keepingTimes(recurrence: Recurrence, when: When): When {
  if (recurrence.kind === 'interval' || when.repeat?.unit === 'ms' || hasTimeOfDay(when))
    return when;
  const clocks = recurrence.times.map((time): Clock => ({
    hour: 0,
    minute: 0,
    ms: parseClock(time),
    half: 'exact',
  }));
  return { zone: recurrence.zone, ...when, clocks };
}

function timesFor({ times }: CalendarRecurrence, when: When): string[] | Problem {
  if (!hasTimeOfDay(when)) return hasDate(when) ? times : 'vague';
  const [only, ...others] = times;
  return timesOfRepeat(when, only && others.length === 0 ? parseClock(only) : undefined);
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
  if (weekdays && recurrence.unit === 'week' && !hasDate(without(when, 'weekdays'))) {
    return { weekdays, workdays: undefined };
  }
  if (monthDays && recurrence.unit === 'month' && !hasDate(without(when, 'monthDays'))) {
    const exist = monthDays.every((day) => day !== 0 && day <= 31);
    return exist ? { monthDays, weekOfMonth: undefined, weekdays: undefined } : 'invalid';
  }
  return 'unsupported';
}
