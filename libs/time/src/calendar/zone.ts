import { Temporal } from 'temporal-polyfill';
import { DAY, MINUTE, formatDate, type Day } from './days.js';

/** What a calendar and a clock on the wall show. */
export interface WallTime {
  day: Day;
  msOfDay: number;
}

/** The IANA name in its usual capitals, or undefined if there is no such zone. */
export function canonicalZone(name: string): string | undefined {
  // Temporal also takes offsets and whole timestamps, which are not names.
  if (!/^[a-z][\w+/-]*$/i.test(name)) return undefined;
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    return undefined;
  }
}

export function localTime(instant: number, zone: string): { date: string; minuteOfDay: number } {
  const { day, msOfDay } = wallTime(instant, zone);
  return { date: formatDate(day), minuteOfDay: Math.floor(msOfDay / MINUTE) };
}

/** So many days that end with the one that holds `now`, oldest first. */
export function lastDays(
  count: number,
  now: number,
  zone: string,
): { date: string; start: number }[] {
  const first = wallTime(now, zone).day - count + 1;
  return Array.from({ length: count }, (_, index) => ({
    date: formatDate(first + index),
    start: instantAt(first + index, 0, zone),
  }));
}

/** The first instant strictly after `after` at which the wall clock shows that minute. */
export function nextLocalTime(after: number, minuteOfDay: number, zone: string): number {
  for (let day = wallTime(after, zone).day - 1; ; day++) {
    const next = instantsAt(day, minuteOfDay * MINUTE, zone).find((instant) => instant > after);
    if (next !== undefined) return next;
  }
}

export function wallTime(instant: number, zone: string): WallTime {
  const shifted = instant + offsetAt(instant, zone);
  const day = Math.floor(shifted / DAY);
  return { day, msOfDay: shifted - day * DAY };
}

/**
 * The daylight-saving rule, which is RFC 5545's: a time that occurs twice means the first, and a
 * time that is skipped moves forward by the length of the gap.
 */
export function instantAt(day: Day, msOfDay: number, zone: string): number {
  return instantsAt(day, msOfDay, zone)[0];
}

/** By how much the clocks change within a day of the instant, which is usually 0. */
export function clockChangeNear(instant: number, zone: string): number {
  return Math.abs(offsetAt(instant + DAY, zone) - offsetAt(instant - DAY, zone));
}

function instantsAt(day: Day, msOfDay: number, zone: string): [number, ...number[]] {
  const wall = day * DAY + msOfDay;
  const byOldOffset = wall - offsetAt(wall - DAY, zone);
  const byNewOffset = wall - offsetAt(wall + DAY, zone);
  const shows = (instant: number) => instant + offsetAt(instant, zone) === wall;
  if (byOldOffset === byNewOffset || !shows(byNewOffset)) return [byOldOffset];
  return shows(byOldOffset) ? [byOldOffset, byNewOffset] : [byNewOffset];
}

/** Temporal is slow, so it is asked about an instant only on a day when the offset changes. */
function offsetAt(instant: number, zone: string): number {
  const day = Math.floor(instant / DAY);
  const offset = offsetAtUtcMidnight(day, zone);
  return offset === offsetAtUtcMidnight(day + 1, zone) ? offset : lookUpOffset(instant, zone);
}

const MAX_REMEMBERED_OFFSETS = 20_000;
const midnightOffsets = new Map<string, number>();

function offsetAtUtcMidnight(day: Day, zone: string): number {
  const key = `${zone} ${day}`;
  let offset = midnightOffsets.get(key);
  if (offset === undefined) {
    if (midnightOffsets.size >= MAX_REMEMBERED_OFFSETS) midnightOffsets.clear();
    offset = lookUpOffset(day * DAY, zone);
    midnightOffsets.set(key, offset);
  }
  return offset;
}

function lookUpOffset(instant: number, zone: string): number {
  const zoned = Temporal.Instant.fromEpochMilliseconds(Math.floor(instant)).toZonedDateTimeISO(
    zone,
  );
  return zoned.offsetNanoseconds / 1e6;
}
