import { HOUR, type Day } from '../calendar/days.js';
import { shifted } from '../calendar/work-calendar.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, hasTimeOfDay, isElapsed, lacksEvent, without } from '../parts.js';
import type { TimeContext, Duration, Problem, Resolution, When } from '../when.js';
import { daysOf } from './dates.js';
import { coveredTimes, nearestFirst, readingsOf, usualTime } from './times-of-day.js';

export function unclear(why: Problem): Resolution {
  return { kind: 'unclear', why };
}

function dueAt(instant: number, now: number): Resolution {
  return instant > now ? { kind: 'at', dueAt: instant } : { kind: 'past', at: instant };
}

export function addDuration(
  instant: number,
  length: Duration,
  { zone, calendar }: TimeContext,
): number {
  if (length.months === 0 && length.days === 0 && length.workdays === 0) return instant + length.ms;
  const { day, msOfDay } = wallTime(instant, zone);
  return instantAt(shifted(day, length, calendar), msOfDay, zone) + length.ms;
}

/** Resolves an expression that does not repeat. */
export function resolveOnce(when: When, context: TimeContext): Resolution {
  const { now, around } = context;
  const { delay, offset } = when;
  if (delay && isElapsed(when))
    return dueAt(addDuration(now, delay, context) + (offset?.ms ?? 0), now);
  if (when.loose && !hasTimeOfDay(when)) return unclear('vague');
  if (!hasDate(when) && !hasTimeOfDay(when)) {
    return offset && around !== undefined
      ? dueAt(addDuration(around, offset, context), now)
      : unclear('vague');
  }
  // Neither "10 minutes before Friday" nor "the day before, at 3" says before what.
  if (lacksEvent(when)) return unclear('vague');

  const times = timesOf(when, context);
  if (typeof times === 'string') return unclear(times);
  const candidates = hasDate(when)
    ? onNamedDay(when, times, context)
    : onAnyDay(when.waking ? wakingTimes(times, context) : times, context);
  if (typeof candidates === 'string') return unclear(candidates);

  // The event is chosen first: 10 minutes before a meeting that is 5 minutes away is in the past.
  const event = candidates.find((instant) => instant > now);
  if (event !== undefined) return dueAt(offset ? addDuration(event, offset, context) : event, now);
  const missed = Math.max(...candidates);
  const shiftedOn = offset ? addDuration(missed, offset, context) : missed;
  return !when.clocks && shiftedOn <= now && isStillRunning(when, shiftedOn, context)
    ? unclear('vague')
    : dueAt(shiftedOn, now);
}

function timesOf(when: When, { now, zone, around }: TimeContext): number[] | Problem {
  const [clock, ...others] = when.clocks ?? [];
  if (others.length > 0) return 'conflict';
  if (clock) {
    const readings = readingsOf(clock, when);
    return readings.length > 0 ? readings : 'conflict';
  }
  if (when.sameTime) return hasDate(when) ? [wallTime(around ?? now, zone).msOfDay] : 'vague';
  if (around !== undefined && !when.dayPart) return [wallTime(around, zone).msOfDay];
  const usual = usualTime(when);
  return usual === undefined ? 'vague' : [usual];
}

const LONGEST_NAP = 4 * HOUR;
const NAPS_END = 20 * HOUR;

/** "Wake me at 6" is in the morning, unless the other 6 would end a nap. */
function wakingTimes(times: number[], { now, zone, around }: TimeContext): number[] {
  const [likeliest, other] = times;
  if (likeliest === undefined || other === undefined || other < likeliest) return times;
  const sleep = other - wallTime(now, zone).msOfDay;
  const isNap = sleep > 0 && sleep <= LONGEST_NAP && other < NAPS_END;
  return isNap || around !== undefined ? times : [likeliest];
}

/** Candidates, the likeliest first. */
function onAnyDay(times: number[], { now, zone, around }: TimeContext): number[] {
  const today = wallTime(now, zone).day;
  const soonestFirst = [today - 1, today, today + 1]
    .flatMap((day) => times.map((time) => instantAt(day, time, zone)))
    .sort((a, b) => a - b);
  if (around === undefined) return soonestFirst;

  const { day, msOfDay } = wallTime(around, zone);
  if (day < today) return soonestFirst;
  const sameDay = nearestFirst(times, msOfDay).map((time) => instantAt(day, time, zone));
  return [...sameDay, ...soonestFirst];
}

/** Said during the holiday, 「春节后第一个工作日」 counts from the Spring Festival just past. */
function earliestEvent(when: When, today: Day, calendar: TimeContext['calendar']): Day {
  const { months = 0, days = 0, workdays = 0 } = when.offset ?? {};
  const isYearly = (when.month ?? when.solarTerm) !== undefined && when.relativeYear === undefined;
  if (!isYearly) return today;
  const back = { months: -months, days: -days, workdays: -workdays };
  return Math.min(today, shifted(today, back, calendar));
}

function onNamedDay(
  when: When,
  times: number[],
  { now, zone, calendar }: TimeContext,
): number[] | Problem {
  const today = wallTime(now, zone).day;
  const days = daysOf(when, earliestEvent(when, today, calendar), calendar);
  if (typeof days === 'string') return days;
  const on = (day: Day, readings = times) => readings.map((time) => instantAt(day, time, zone));

  if (when.weekend && days.last - days.first === 1) return [...on(days.first), ...on(days.last)];
  if (days.first !== days.last) return 'vague';
  if (days.first !== today) return on(days.first);

  // Said at half past midnight, "tonight at 1" is half an hour away.
  if (when.relativeDay === 0) return [...on(today - 1).filter((at) => at > now), ...on(today)];
  // "On Friday", said on a Friday, is a week away, unless it names an hour that is still to come.
  if (when.weekdays && !hasDate(without(when, 'weekdays'))) {
    return [...(hasTimeOfDay(when) ? on(today, times.slice(0, 1)) : []), ...on(today + 7)];
  }
  return on(today);
}

/** "Today" at 14:00 has lost its usual hour, but is not over. */
function isStillRunning(when: When, usual: number, { now, zone }: TimeContext): boolean {
  return now < instantAt(wallTime(usual, zone).day, coveredTimes(when).to, zone);
}
