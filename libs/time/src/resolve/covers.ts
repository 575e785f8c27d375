import { DAY, MINUTE, clampedDayOf, monthOf, weekdayOf, type Day } from '../calendar/days.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, hasTimeOfDay, isElapsed, without } from '../parts.js';
import type { TimeContext, When } from '../when.js';
import { daysOf, isWithinReason } from './dates.js';
import { addDuration } from './once.js';
import { unbounded } from './resolve-when.js';
import { coveredTimes, readingsOf } from './times-of-day.js';

/** Whether an instant is one that "3pm", "tomorrow morning" or "this week" could refer to. */
export function coversInstant(when: When, instant: number, context: TimeContext): boolean {
  if ((when.problem && when.problem !== 'vague') || !isWithinReason(when)) return false;
  const local = { ...context, zone: when.zone ?? context.zone };
  if (!when.repeat && (when.hours ?? when.lasting)) return isInRange(asRange(when), instant, local);
  const single = when.repeat ? without(when, 'from', 'until') : unbounded(when);
  if (!single) return isInRange(when, instant, local);
  if (single.delay && isElapsed(single)) {
    return instant >= local.now && instant <= addDuration(local.now, single.delay, local) + MINUTE;
  }
  if (!hasDate(single) && !hasTimeOfDay(single)) return false;

  const { day, msOfDay } = wallTime(instant, local.zone);
  const today = wallTime(local.now, local.zone).day;
  // The small hours are also the night of the day before.
  return [0, 1].some(
    (back) =>
      coversDay(single, day - back, today, context) && coversTime(single, msOfDay + back * DAY),
  );
}

function coversDay(when: When, day: Day, today: Day, { calendar }: TimeContext): boolean {
  if (!hasDate(when)) return true;
  if (when.repeat) {
    const isOneOf = (days: number[] | undefined, matches: (one: number) => boolean) =>
      days?.some(matches) ?? true;
    return (
      isOneOf(when.weekdays, (weekday) => weekday === weekdayOf(day)) &&
      isOneOf(when.monthDays, (dayOfMonth) => clampedDayOf(monthOf(day), dayOfMonth) === day)
    );
  }
  const days = daysOf(when, today, calendar);
  return typeof days !== 'string' && day >= days.first && day <= days.last;
}

function coversTime(when: When, msOfDay: number): boolean {
  if (when.clocks) {
    const minuteOf = (time: number) => Math.floor(time / MINUTE);
    const readings = when.clocks.flatMap((clock) => readingsOf(clock, when));
    return readings.some((time) => minuteOf(time) === minuteOf(msOfDay));
  }
  const { from, to } = coveredTimes(when);
  return msOfDay >= from && msOfDay < to;
}

function asRange({ hours, lasting, ...when }: When): When {
  if (!hours?.from || !hours.to) return { ...when, until: { delay: lasting } };
  const { dayPart } = when;
  return { ...when, from: { clocks: [hours.from] }, until: { clocks: [hours.to], dayPart } };
}

/** "From today to Wednesday", "the next 3 days", "2pm to 5pm tomorrow". */
function isInRange(when: When, instant: number, context: TimeContext): boolean {
  const { now, zone, calendar } = context;
  const start = { ...without(when, 'from', 'until'), ...when.from };
  const end = when.until ?? {};
  if (end.delay) return instant >= now && instant <= addDuration(now, end.delay, context);

  const today = wallTime(now, zone).day;
  const firstDays = daysOf(hasDate(start) ? start : end, today, calendar);
  const lastDays = daysOf(hasDate(end) ? end : start, today, calendar);
  if (typeof firstDays === 'string' || typeof lastDays === 'string') return false;
  const clockOf = (bound: When) => bound.clocks?.[0] && readingsOf(bound.clocks[0], bound)[0];
  return (
    instant >= instantAt(firstDays.first, clockOf(start) ?? coveredTimes(start).from, zone) &&
    instant <= instantAt(lastDays.last, clockOf(end) ?? coveredTimes(end).to - 1, zone)
  );
}
