import { DAY, type Day } from '../calendar/days.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, hasTimeOfDay, isElapsed } from '../parts.js';
import type { Duration, TimeContext, When } from '../when.js';
import { daysOf, isWithinReason, type Days } from './dates.js';
import { coveredTimes, readingsOf } from './times-of-day.js';

/** From an instant up to another, which is not in it. A time on the clock is both. */
export interface Period {
  from: number;
  to: number;
}

/** How far back a weekday, a day of the month and a month may last have been. */
const DAYS_BACK = [0, 7, 31, 366];

/** The time that is meant by somebody who looks back: "Monday" is the last one, not the next. */
export function pastPeriod(when: When, context: TimeContext): Period | undefined {
  if ((when.problem && when.problem !== 'vague') || when.repeat || !isWithinReason(when)) {
    return undefined;
  }
  const { now } = context;
  if (when.from ?? when.until) {
    const from = when.from ? pastPeriod(when.from, context)?.from : 0;
    const to = when.until ? pastPeriod(when.until, context)?.to : now;
    return from === undefined || to === undefined ? undefined : { from, to };
  }

  const length = when.lasting ?? when.delay;
  if (length && isForward(length)) {
    // "The past 3 days" is read as a length, with no direction.
    const start = pastPeriod({ delay: reversed(length) }, context);
    return start && { from: start.from, to: now };
  }
  if (when.delay && isElapsed(when)) {
    const at = now + when.delay.days * DAY + when.delay.ms;
    return { from: at, to: at };
  }
  return hasDate(when) || hasTimeOfDay(when) ? onCalendar(when, context) : undefined;
}

function onCalendar(when: When, context: TimeContext): Period | undefined {
  const zone = when.zone ?? context.zone;
  const days = latestDays(when, wallTime(context.now, zone).day, context);
  if (!days) return undefined;

  const [clock] = when.clocks?.flatMap((one) => readingsOf(one, when)) ?? [];
  const times = clock === undefined ? coveredTimes(when) : { from: clock, to: clock };
  const daysEarlier = (count: number) => ({
    from: instantAt(days.first - count, times.from, zone),
    to: instantAt(days.last - count, times.to, zone),
  });
  // At 9 in the morning, "6pm" was yesterday.
  return daysEarlier(!hasDate(when) && daysEarlier(0).from > context.now ? 1 : 0);
}

function latestDays(when: When, today: Day, { calendar }: TimeContext): Days | undefined {
  const { delay, relativeDay, relativeWeek, relativeMonth, relativeQuarter, relativeYear } = when;
  const offset = delay ?? relativeDay ?? relativeWeek ?? relativeMonth ?? relativeQuarter;
  const readings = ((offset ?? relativeYear) === undefined ? DAYS_BACK : [0])
    .map((back) => daysOf(when, today - back, calendar))
    .filter((days) => typeof days !== 'string');
  return readings.find(({ first }) => first <= today) ?? readings[0];
}

function isForward({ months, days, workdays, ms }: Duration): boolean {
  return months + days + workdays + ms > 0;
}

function reversed({ months, days, workdays, ms }: Duration): Duration {
  return { months: -months, days: -days, workdays: -workdays, ms: 0 - ms };
}
