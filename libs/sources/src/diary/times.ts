import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { type ZoneClock, zoneClock } from './zones.js';

export const UTC = zoneClock('UTC');

/** A time as a calendar gives it. */
export interface DateTime {
  wall: Temporal.PlainDateTime;
  clock: ZoneClock;
  isDate: boolean;
  /** The end or the length of an `RDATE` that has its own. */
  until?: string;
}

export interface Clocks {
  named: (name: string) => ZoneClock;
  /** For whole days, and times that name no zone. */
  floating: ZoneClock;
}

export const epochOf = ({ wall, clock }: DateTime): number => clock(wall);

/** From `2026-03-09`, `2026-03-09T10:00:00` or the same with a `Z`. */
export function dateTimeOf(written: string, local: ZoneClock, floating: ZoneClock): DateTime {
  // The parser makes `2026-03-09T::` of a date that is not marked as one.
  const isDate = !/T\d/.test(written);
  if (isDate)
    return { wall: Temporal.PlainDateTime.from(written.slice(0, 10)), clock: floating, isDate };
  const wall = Temporal.PlainDateTime.from(written.replace(/Z$/, ''));
  return { wall, clock: written.endsWith('Z') ? UTC : local, isDate };
}

/** From this hour in UTC, a midnight is taken for that of a zone in the east, as far as UTC+13. */
const FIRST_EASTERN_MIDNIGHT = 11;

/**
 * Where a whole day is called for, Exchange and others write its first or its last second in their
 * own zone, turned into UTC. The zone is not named, so the nearest midnight tells the day.
 */
export function dayMeantBy({ wall, clock, isDate }: DateTime): Temporal.PlainDate {
  if (isDate || clock !== UTC) return wall.toPlainDate();
  const isLastSecond = wall.minute % 15 === 14;
  const midnight = wall.add({ hours: 24 - FIRST_EASTERN_MIDNIGHT, minutes: isLastSecond ? 1 : 0 });
  return midnight.toPlainDate().subtract({ days: isLastSecond ? 1 : 0 });
}

/** Read from the raw values, since the library would put an undefined zone in the host's. */
export function dateTimesIn(event: ICAL.Component, name: string, clocks: Clocks): DateTime[] {
  return event.getAllProperties(name).flatMap((property) => {
    const zone = property.getFirstParameter('tzid') as string | undefined;
    const local: ZoneClock = zone ? (wall) => clocks.named(zone)(wall) : clocks.floating;
    const values = (property.toJSON() as unknown[]).slice(3) as (string | string[])[];
    return values.map((value) => {
      const [start = '', until] = [value].flat();
      return { ...dateTimeOf(start, local, clocks.floating), until };
    });
  });
}

/** Days are the calendar's, which may have 23 hours, and the rest is exact. */
export interface Length {
  days: number;
  ms: number;
}

export function lengthOfDuration(written: string): Length {
  const { weeks, days, hours, minutes, seconds } = ICAL.Duration.fromString(written);
  return { days: weeks * 7 + days, ms: ((hours * 60 + minutes) * 60 + seconds) * 1000 };
}

export function lengthBetween(start: DateTime, end: DateTime): Length {
  if (start.isDate) return { days: Math.max(start.wall.until(end.wall).days, 1), ms: 0 };
  return { days: 0, ms: Math.max(epochOf(end) - epochOf(start), 0) };
}

export function endOf({ wall, clock }: DateTime, { days, ms }: Length): number {
  return clock(wall.add({ days })) + ms;
}
