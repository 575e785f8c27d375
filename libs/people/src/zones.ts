import type { Employee, Party } from '@onduty/kernel';
import { Trip, tripsAhead, zoneAt, type Itinerary } from '@onduty/time';
import { z } from 'zod';
import { identitiesOf, personOf } from './identity.js';

/** What somebody has said of where they are. It outranks the file and the platforms. */
export const Whereabouts = z.object({
  /** The zone that they would have otherwise. */
  usual: z.string(),
  /** Where they have moved for good. */
  home: z.string().optional(),
  trips: z.array(Trip),
});
export type Whereabouts = z.infer<typeof Whereabouts>;

type Zones = Pick<Employee, 'config' | 'people'>;

/** Undefined unless they have said something that still holds. */
export function whereaboutsOf(state: Zones, person: string, now: number): Whereabouts | undefined {
  const { config, people } = state;
  if (people.zones.size === 0) return undefined;
  const [said] = identitiesOf(config, person).flatMap((name) => people.zones.get(name) ?? []);
  if (!said) return undefined;
  const trips = tripsAhead(itineraryFrom(said), now);
  const usual = personOf(config, person)?.timezone ?? said.usual;
  return said.home !== undefined || trips.length > 0 ? { ...said, usual, trips } : undefined;
}

export function itineraryFrom({ usual, home = usual, trips }: Whereabouts): Itinerary {
  return { zone: home, trips };
}

export function itineraryOf(state: Zones, person: string, now: number): Itinerary | undefined {
  const said = whereaboutsOf(state, person, now);
  return said && itineraryFrom(said);
}

/** The zone that they have said they are in, or else the one that the policy has for them. */
export function knownZoneOf(state: Zones, person: string, now: number): string | undefined {
  const itinerary = itineraryOf(state, person, now);
  return itinerary ? zoneAt(itinerary, now) : personOf(state.config, person)?.timezone;
}

/** A party that was stored earlier has the zone of that time. */
export function inPresentZone(state: Zones, party: Party, now: number): Party {
  const { recipient } = party;
  const usual = state.people.zones.get(recipient.person)?.usual;
  const zone = knownZoneOf(state, recipient.person, now) ?? usual ?? recipient.zone;
  return { ...party, recipient: { ...recipient, zone } };
}

/** The state as it will be once they have said so, in which to read the rest of their message. */
export function withWhereabouts(state: Employee, person: string, said: Whereabouts): Employee {
  const zones = new Map(state.people.zones).set(person, said);
  return { ...state, people: { ...state.people, zones } };
}
