import { DAY, HOUR, MINUTE, modulo } from '../calendar/days.js';
import { wallTime } from '../calendar/zone.js';
import { hasDate } from '../parts.js';
import type { TimeContext, Problem, When } from '../when.js';
import { DATE_ALONE, nearestFirst, readingsOf, usualTime } from './times-of-day.js';

/** Times after midnight, both included. `to` is past 24 hours where it runs overnight. */
interface Window {
  from: number;
  to: number;
}

/** The times after midnight that its clocks name. */
export function timesOfRepeat(when: When, near?: number): number[] | Problem {
  const times: number[] = [];
  for (const clock of when.clocks ?? []) {
    const readings = readingsOf(clock, when);
    const likeliest = near === undefined ? readings : nearestFirst(readings, near);
    // In "at 8, 2 and 8" the day goes on, so the second 8 is in the evening.
    const time = likeliest.find((one) => one > (times.at(-1) ?? -1)) ?? likeliest[0];
    if (time === undefined) return 'vague';
    times.push(time);
  }
  const usual = when.clocks ? undefined : usualTime(when);
  if (usual !== undefined) times.push(usual);
  return times.length > 0 ? times : 'vague';
}

/** "From 9 to 6" is read so that it runs forward, within one day if it can. */
export function windowOf(when: When): Window | Problem {
  const { from, to } = when.hours ?? {};
  // Beside "22:00", a 6 is on the 24-hour clock as well.
  const start =
    from && to && to.hour > 12 && !from.half ? { ...from, half: 'exact' as const } : from;
  const starts = start ? readingsOf(start, when).concat(readingsOf(from ?? start, when)) : [0];
  const ends = to ? readingsOf(to, from ? {} : when).sort((a, b) => a - b) : [DAY];
  for (const first of starts) {
    const last = from ? ends.find((end) => end > first) : ends.at(-1);
    if (last !== undefined) return { from: first, to: last };
  }
  const [first, last] = [starts[0], ends[0]];
  return first === undefined || last === undefined ? 'conflict' : { from: first, to: last + DAY };
}

/** "Every 2 hours from 9 to 5" as the times 09:00, 11:00 and so on. */
export function timesWithinHours(
  when: When,
  everyMs: number,
  context: TimeContext,
): number[] | Problem {
  if (everyMs % MINUTE !== 0 || everyMs >= DAY) return 'unsupported';
  if (when.dayPart && !when.hours && !when.clocks) return 'vague';
  const gaps = (when.except ?? []).filter(({ hours }) => hours);
  const times = timesBeforeGaps(when, everyMs, gaps, context);
  if (typeof times === 'string') return times;

  let kept = times;
  for (const gap of gaps) {
    const window = windowOf(gap);
    if (typeof window === 'string') return window;
    // "Not after 10pm" leaves 22:00 in, and "not from 12 to 2" takes 12:00 out.
    const from = gap.hours?.from && !gap.hours.to ? window.from + 1 : window.from;
    kept = kept.filter((time) => modulo(time - from, DAY) >= window.to - from);
  }
  return kept.length > 0 ? kept : 'conflict';
}

function timesBeforeGaps(when: When, everyMs: number, gaps: When[], { now, zone }: TimeContext) {
  const [from, to] = [when.from, when.until].map((bound) =>
    bound && !hasDate(bound) ? bound.clocks?.[0] : undefined,
  );
  const hours = when.hours ?? { from: from ?? when.clocks?.[0], to };
  const window = windowOf({ ...when, hours });
  if (typeof window === 'string') return window;
  if (hours.from) return steps(window.from, everyMs, Math.min(window.to, window.from + DAY - 1));

  // With no start of its own, it keeps the rhythm that begins now.
  const { msOfDay } = wallTime(now, zone);
  const phase = (msOfDay - (msOfDay % (when.onTheHour ? HOUR : MINUTE))) % everyMs;
  const all = steps(phase, everyMs, Math.min(window.to, DAY - 1));
  const namesMorning = gaps.some((gap) => gap.hours?.to);
  const endsAtNight = hours.to ?? gaps.find((gap) => !gap.hours?.to);
  if (!endsAtNight && DAY % everyMs !== 0) return 'unsupported';
  // Someone who wants a quiet night does not want it to end at midnight.
  const morning = endsAtNight && !namesMorning ? Math.min(DATE_ALONE, msOfDay) : 0;
  return all.filter((time) => time >= morning);
}

function steps(first: number, everyMs: number, last: number): number[] {
  const length = Math.max(0, Math.floor((last - first) / everyMs) + 1);
  return Array.from({ length }, (_, index) => first + index * everyMs);
}
