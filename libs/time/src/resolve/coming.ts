import { DAY, formatDate, type Day } from '../calendar/days.js';
import { sameLocalTime } from '../calendar/itinerary.js';
import { shifted } from '../calendar/work-calendar.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, isElapsed, without } from '../parts.js';
import type { TimeContext, When } from '../when.js';
import { daysOf, isWithinReason, type Days } from './dates.js';
import type { Period } from './past.js';
import { coveredTimes } from './times-of-day.js';

/** Both ends are included. With no `from` it has begun, and with no `to` it is open. */
export interface Dates {
  from?: string;
  to?: string;
}

/** The dates of "this week", "until Friday" or "for 3 days". Undefined for any that are over. */
export function comingDates(when: When, context: TimeContext): Dates | undefined {
  const today = wallTime(context.now, context.zone).day;
  const days = comingDays(when, today, context);
  if (!days) return undefined;
  return {
    from: days.first > today ? formatDate(days.first) : undefined,
    to: days.last === Infinity ? undefined : formatDate(days.last),
  };
}

/** What is left of "today", "tomorrow morning" or "this week". */
export function comingPeriod(when: When, context: TimeContext): Period | undefined {
  const { now, zone, itinerary = { zone } } = context;
  const today = wallTime(now, zone).day;
  // "In three days" is one day here, where a stay of "three days" is all of them.
  const days = comingDays(when, today, context, { delayIsLength: false });
  if (!days || days.last === Infinity) return undefined;
  const { from, to } = days.first === days.last ? coveredTimes(when) : { from: 0, to: DAY };
  const local = (day: Day, ms: number) => sameLocalTime(instantAt(day, ms, zone), zone, itinerary);
  return { from: local(days.first, from), to: local(days.last, to - 1) + 1 };
}

function comingDays(
  when: When,
  today: Day,
  context: TimeContext,
  { delayIsLength } = { delayIsLength: true },
): Days | undefined {
  const { problem, clocks, hours, except, offset, count, loose, zone } = when;
  const hasMore = (clocks ?? hours ?? except ?? offset ?? count ?? loose ?? zone) !== undefined;
  if (hasMore || (problem && problem !== 'vague') || isElapsed(when) || !isWithinReason(when))
    return undefined;

  const length = when.lasting ?? (delayIsLength ? when.delay : undefined);
  const dates = without(when, 'from', 'until', 'lasting', ...(length ? (['delay'] as const) : []));
  const start = when.from ?? dates;
  const named = hasDate(start) ? stretchOf(start, today, context) : { first: today, last: today };
  if (!named || (length && length.ms !== 0)) return undefined;

  let last: Day | undefined = when.from ? Infinity : named.last;
  if (length) last = shifted(named.first, length, context.calendar) - 1;
  if (when.until) last = lastDayUntil(when.until, named.first, today, context);
  return last !== undefined && last >= Math.max(today, named.first)
    ? { first: named.first, last }
    : undefined;
}

/** In "from 28 January to the 3rd", the end is the first such day after the start. */
function lastDayUntil(until: When, first: Day, today: Day, context: TimeContext) {
  const isOpen = !hasDate(without(until, 'weekdays', 'monthDays', 'month'));
  const from = isOpen ? Math.max(first, today) : today;
  return hasDate(until) ? stretchOf(until, from, context)?.last : undefined;
}

/** Days that follow one another, such as "Monday to Wednesday" and "today and tomorrow". */
function stretchOf(when: When, today: Day, { calendar }: TimeContext): Days | undefined {
  const { weekdays = [], monthDays = [], also = [], repeat } = when;
  if (repeat && weekdays.length < 2) return undefined;
  const base = without(when, 'also', 'repeat');
  let singles = [base];
  if (weekdays.length > 1) singles = weekdays.map((day) => ({ ...base, weekdays: [day] }));
  if (monthDays.length > 1) singles = monthDays.map((day) => ({ ...base, monthDays: [day] }));

  let stretch: Days | undefined;
  for (const single of [...singles, ...also]) {
    const isAnchored = hasDate(without(single, 'weekdays', 'monthDays', 'month'));
    const days = daysOf(single, stretch && !isAnchored ? stretch.last : today, calendar);
    if (typeof days === 'string' || (stretch && days.first !== stretch.last + 1)) return undefined;
    stretch = { first: stretch?.first ?? days.first, last: days.last };
  }
  return stretch;
}
