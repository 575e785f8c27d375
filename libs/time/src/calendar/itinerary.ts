import type { CalendarRecurrence, Trip } from '../recurrence.js';
import { formatDate, parseDate, type Day } from './days.js';
import { instantAt, wallTime } from './zone.js';

/** Whose clock counts on which day. The trips are in order, and `zone` is for all other days. */
export interface Itinerary {
  zone: string;
  trips?: Trip[];
}

/** Its days are on its own clock, so each date belongs to exactly one leg. */
export interface Leg {
  zone: string;
  first: Day;
  last: Day;
}

const firstDayOf = ({ from }: Trip) => (from === undefined ? -Infinity : parseDate(from));
const lastDayOf = ({ to }: Trip) => (to === undefined ? Infinity : parseDate(to));

export function legsOf({ zone, trips = [] }: Itinerary): Leg[] {
  const legs: Leg[] = [];
  let home = -Infinity;
  for (const [index, trip] of trips.entries()) {
    const next = trips[index + 1];
    const first = firstDayOf(trip);
    const last = Math.min(lastDayOf(trip), next ? firstDayOf(next) - 1 : Infinity);
    if (first > home) legs.push({ zone, first: home, last: first - 1 });
    legs.push({ zone: trip.zone, first, last });
    home = last + 1;
  }
  return home === Infinity ? legs : [...legs, { zone, first: home, last: Infinity }];
}

export function startOf({ zone, first }: Leg): number {
  return Number.isFinite(first) ? instantAt(first, 0, zone) : first;
}

export function endOf({ zone, last }: Leg): number {
  return Number.isFinite(last) ? instantAt(last + 1, 0, zone) : last;
}

export function zoneAt(itinerary: Itinerary, instant: number): string {
  return legsOf(itinerary).find((leg) => endOf(leg) > instant)?.zone ?? itinerary.zone;
}

/** The instant with the same date and time as `instant` has in `zone`, on the clock of that date. */
export function sameLocalTime(instant: number, zone: string, itinerary: Itinerary): number {
  const { day, msOfDay } = wallTime(instant, zone);
  const leg = legsOf(itinerary).find(({ last }) => last >= day);
  const target = leg?.zone ?? itinerary.zone;
  return target === zone ? instant : instantAt(day, msOfDay, target);
}

/** The same days and times of day, on another clock. */
export function onClockOf(zone: string, recurrence: CalendarRecurrence): CalendarRecurrence {
  const moved = (instant: string) =>
    new Date(sameLocalTime(Date.parse(instant), recurrence.zone, { zone })).toISOString();
  const { start, until } = recurrence;
  return { ...recurrence, zone, start: moved(start), until: until && moved(until) };
}

/** A repeat that keeps its times of day wherever its person is. */
export function alongItinerary(
  recurrence: CalendarRecurrence,
  itinerary: Itinerary,
): CalendarRecurrence {
  const moved = (instant: string) => {
    const at = Date.parse(instant);
    return new Date(sameLocalTime(at, zoneAt(recurrence, at), itinerary)).toISOString();
  };
  return {
    ...onClockOf(itinerary.zone, recurrence),
    trips: itinerary.trips?.length ? itinerary.trips : undefined,
    skipped: recurrence.skipped?.map(({ from, to }) => ({ from: moved(from), to: moved(to) })),
    added: recurrence.added?.map(moved),
  };
}

/** Those that are not over. One that is under way loses its `from`. */
export function tripsAhead({ zone, trips = [] }: Itinerary, now: number): Trip[] {
  const today = legsOf({ zone, trips }).find((leg) => endOf(leg) > now)?.first ?? -Infinity;
  return trips
    .filter((trip) => firstDayOf(trip) >= today)
    .map((trip) => (firstDayOf(trip) === today ? { ...trip, from: undefined } : trip));
}

/** A new trip ends the one before it, and takes the place of any that begin on its days. */
export function withTrip(trips: Trip[], trip: Trip): Trip[] {
  const first = firstDayOf(trip);
  const last = trip.to === undefined ? first : lastDayOf(trip);
  const earlier = trips
    .filter((other) => firstDayOf(other) < first)
    .map((other) => (lastDayOf(other) < first ? other : { ...other, to: formatDate(first - 1) }));
  return [...earlier, trip, ...trips.filter((other) => firstDayOf(other) > last)];
}
