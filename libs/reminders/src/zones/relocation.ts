import type { ActionOf, Employee, Recipient, Turn } from '@onduty/kernel';
import type { Relocation } from '@onduty/language';
import { itineraryFrom, whereaboutsOf, withWhereabouts, type Whereabouts } from '@onduty/people';
import { comingDates, withTrip, zoneAt, type Dates, type When } from '@onduty/time';

/** Undefined if it names no days that lie ahead. */
export function relocating(
  state: Employee,
  speaker: Recipient,
  relocation: Relocation,
  now: number,
): ActionOf<'SET_ZONE'> | undefined {
  const { person, zone } = speaker;
  const before = whereaboutsOf(state, person, now) ?? { usual: zone, trips: [] };
  const whereabouts = changed(before, relocation, (when, there) =>
    datesOf(state, when, [zone, there], now),
  );
  return whereabouts && { type: 'SET_ZONE', person, whereabouts };
}

function changed(
  before: Whereabouts,
  relocation: Relocation,
  daysOf: (when: When, zone: string) => Dates | undefined,
): Whereabouts | undefined {
  const { usual, home = usual } = before;
  const later = before.trips.filter(({ from }) => from !== undefined);
  switch (relocation.kind) {
    case 'reset':
      return { usual, trips: [] };
    case 'return':
      return { ...before, trips: later };
    case 'settle':
      return { usual, home: relocation.zone === usual ? undefined : relocation.zone, trips: later };
    case 'stay': {
      const { zone, when } = relocation;
      const dates = when ? daysOf(when, zone) : {};
      if (!dates) return undefined;
      const trips = withTrip(before.trips, { zone, ...dates });
      return { ...before, trips: trips.filter((trip) => trip.zone !== home) };
    }
  }
}

/** It may be Sunday at one end and Monday at the other. "This week" then lasts to the later end. */
function datesOf({ config }: Employee, when: When, zones: [string, string], now: number) {
  const [here, there] = zones.map((zone) =>
    comingDates(when, { now, zone, calendar: config.calendar }),
  );
  if (!here?.to || here.from !== undefined || !there?.to || there.from !== undefined) return here;
  return here.to > there.to ? here : there;
}

/** The state and the turn in which to read whatever else the same message asks for. */
export function afterRelocating(
  state: Employee,
  turn: Turn,
  { person, whereabouts }: ActionOf<'SET_ZONE'>,
  now: number,
): { state: Employee; turn: Turn } {
  const zone = zoneAt(itineraryFrom(whereabouts), now);
  return {
    state: withWhereabouts(state, person, whereabouts),
    turn: { ...turn, speaker: { ...turn.speaker, zone } },
  };
}

export function changesZone(
  state: Employee,
  { person, whereabouts }: ActionOf<'SET_ZONE'>,
  now: number,
): boolean {
  const before = whereaboutsOf(state, person, now) ?? { usual: whereabouts.usual, trips: [] };
  return !isSameWhereabouts(before, whereabouts);
}

export function isSameWhereabouts(one: Whereabouts, other: Whereabouts): boolean {
  const plain = ({ home, trips }: Whereabouts) =>
    JSON.stringify([home, trips.map(({ zone, from, to }) => [zone, from, to])]);
  return plain(one) === plain(other);
}
