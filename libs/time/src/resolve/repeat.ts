import { DAY, HOUR, SECOND, formatClock, modulo, type Day } from '../calendar/days.js';
import { nextOccurrence } from '../calendar/occurrence.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, hasTimeOfDay, without } from '../parts.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import type { CalendarRepeat, TimeContext, Problem, Repeat, Resolution, When } from '../when.js';
import { daysOf } from './dates.js';
import { resolveOnce, unclear } from './once.js';
import { type Pattern, daysOfRepeat, withoutPattern } from './repeat-days.js';
import { ended, excepting } from './repeat-limits.js';
import { timesOfRepeat, timesWithinHours, windowOf } from './repeat-times.js';

const DAILY = { unit: 'day', every: 1 } as const;

export function resolveRepeat(when: When, repeat: Repeat, context: TimeContext): Resolution {
  if (when.sameTime) return unclear('unsupported');
  const recurrence =
    repeat.unit === 'ms'
      ? withinTheDay(when, repeat.every, context)
      : onTheCalendar(when, repeat, context);
  return typeof recurrence === 'string' ? unclear(recurrence) : firstOf(recurrence, context);
}

export function firstOf(recurrence: Recurrence, { now, calendar }: TimeContext): Resolution {
  const dueAt = nextOccurrence(recurrence, now, calendar);
  return dueAt === undefined ? unclear('conflict') : { kind: 'at', dueAt, recurrence };
}

function iso(instant: number): string {
  return new Date(instant).toISOString();
}

/** An interval runs day and night. To keep to some days or hours, it becomes times of the day. */
function withinTheDay(when: When, everyMs: number, context: TimeContext): Recurrence | Problem {
  if (everyMs < SECOND) return 'invalid';
  if (when.offset) return 'unsupported';
  const { hours, weekend, except } = when;
  const days = when.onDays ?? (weekend ? DAILY : undefined);
  const isSeveralDays = days ?? except ?? (hours && (when.lasting ?? when.until));
  if (!isSeveralDays) return intervalOf(when, everyMs, context);

  const times = timesWithinHours(when, everyMs, context);
  if (typeof times === 'string') return times;
  const hourBounds = (['from', 'until'] as const).filter((bound) => !hasDate(when[bound] ?? {}));
  const rest = without(when, 'clocks', 'hours', 'dayPart', ...hourBounds);
  const exceptDays = except?.filter((one) => !one.hours);
  return calendarOf({ ...rest, except: exceptDays }, days ?? DAILY, times, context);
}

function intervalOf(when: When, everyMs: number, context: TimeContext): Recurrence | Problem {
  const { now, zone, calendar } = context;
  if (when.hours) return withinOneDay(when, everyMs, context);
  if (when.dayPart && !when.clocks) return 'vague';

  const own = without(when, 'repeat', 'from', 'until', 'lasting', 'count', 'loose', 'onTheHour');
  const beginning = { ...own, ...when.from };
  let start = now + everyMs;
  // "Every 10 minutes for an hour" counts from now, and takes in its last minute.
  let begun = now;
  if (beginning.clocks ?? beginning.delay ?? (hasDate(beginning) && beginning.relativeDay !== 0)) {
    const first = resolveOnce(beginning, { now, zone, calendar });
    if (first.kind === 'unclear') return first.why;
    start = first.kind === 'at' ? first.dueAt : first.at;
    begun = start;
  } else if (when.onTheHour) {
    start -= wallTime(now, zone).msOfDay % Math.min(everyMs, HOUR);
  }

  // "Every hour tomorrow" ends with tomorrow.
  const ending = when.until ?? (hasDate(own) ? without(own, 'clocks', 'dayPart') : undefined);
  const interval = { kind: 'interval', everyMs, start: iso(start) } as const;
  return ended(interval, { ...when, until: ending }, begun, context);
}

/** "Every 30 minutes from 2 to 3 tomorrow". */
function withinOneDay(when: When, everyMs: number, context: TimeContext): Recurrence | Problem {
  const { now, zone, calendar } = context;
  // "From 9 to 5" may mean today or every day.
  if (!hasDate(when)) return 'whichDays';
  const window = windowOf(when);
  const days = daysOf(when, wallTime(now, zone).day, calendar);
  if (typeof window === 'string') return window;
  if (typeof days === 'string') return days;
  if (days.first < days.last) return withinTheDay({ ...when, onDays: DAILY }, everyMs, context);

  const [start, until] = [window.from, window.to].map((time) => instantAt(days.first, time, zone));
  return { kind: 'interval', everyMs, start: iso(start ?? now), until: iso(until ?? now) };
}

function onTheCalendar(said: When, repeat: CalendarRepeat, context: TimeContext) {
  const when = withOwnClocks(said);
  // "Daily, 3 times" may be three a day.
  if (when.count && repeat.unit === 'day' && !hasTimeOfDay(when)) return 'vague';
  if (when.hours ?? (when.loose && !hasTimeOfDay(when))) return 'vague';
  const times = timesOfRepeat(when);
  return typeof times === 'string' ? times : calendarOf(when, repeat, times, context);
}

/** In "every day from Monday at 9", the hour is the repeat's. */
function withOwnClocks(when: When): When {
  if (when.clocks) return when;
  for (const bound of ['from', 'until'] as const) {
    const { clocks, dayPart = when.dayPart, ...date } = when[bound] ?? {};
    if (!clocks) continue;
    if (!hasDate(date)) return { ...when, clocks: [] };
    return { ...when, clocks, dayPart, [bound]: date };
  }
  return when;
}

function calendarOf(
  when: When,
  repeat: CalendarRepeat,
  timesOfDay: number[],
  context: TimeContext,
): Recurrence | Problem {
  const { now, zone, calendar } = context;
  // A date that is no part of the pattern is where it starts: "weekly, from tomorrow".
  const period = withoutPattern(when, repeat);
  const beginning = when.from ?? (hasDate(period) ? period : undefined);
  const days = beginning && daysOf(beginning, wallTime(now, zone).day, calendar);
  if (typeof days === 'string') return days;

  const firstDay: Day | undefined = days && days.first === days.last ? days.first : undefined;
  const pattern = daysOfRepeat(when, repeat, timesOfDay.length, firstDay);
  if (typeof pattern === 'string') return pattern;
  const timing = timingOf(when, timesOfDay, pattern);
  if (typeof timing === 'string') return timing;

  const earliest = Math.max(now, days ? instantAt(days.first, 0, zone) - 1 : now);
  const whole = { kind: 'calendar', zone, ...pattern, ...timing, start: iso(earliest) } as const;
  // "Every other Monday" begins with the coming Monday, whichever week that is in.
  const start = nextOccurrence({ ...whole, every: 1 }, earliest, calendar);
  if (start === undefined) return 'invalid';
  const recurrence = excepting({ ...whole, start: iso(start) }, when.except ?? [], context);
  if (typeof recurrence === 'string') return recurrence;

  // "Every day next week" ends with the week.
  const ending = when.until ?? (!when.from && days && days.first < days.last ? period : undefined);
  // Three days from 08:00 end just before the fourth 08:00.
  return ended(recurrence, { ...when, until: ending }, start - 1, context);
}

/** 「周五晚上12点」, and "an hour before" 00:30, fall on another day than the one that is named. */
function timingOf(
  { offset }: When,
  timesOfDay: number[],
  { unit, every, weekdays, workdays }: Pattern,
): Pick<CalendarRecurrence, 'times' | 'offset'> | Problem {
  const moved = timesOfDay.map((time) => time + (offset?.ms ?? 0));
  const times = [...new Set(moved.map((time) => formatClock(modulo(time, DAY))))].sort();
  if (unit === 'day' && !weekdays) return { times };

  const [carried = 0, ...others] = new Set(moved.map((time) => Math.floor(time / DAY)));
  const by = {
    months: offset?.months ?? 0,
    days: (offset?.days ?? 0) + carried,
    workdays: offset?.workdays ?? 0,
  };
  if (others.length > 0) return 'unsupported';
  if (by.months === 0 && by.days === 0 && by.workdays === 0) return { times };
  // Its periods are counted from its start, from which only days can be taken back exactly.
  const isInexact = every > 1 && (by.months !== 0 || by.workdays !== 0);
  return isInexact || workdays ? 'unsupported' : { times, offset: by };
}
