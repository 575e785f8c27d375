import type { Participant } from '@onduty/conversations';
import {
  causeOf,
  conversationKey,
  DAY_MS,
  olderThan,
  type EmployeeState,
  type EventData,
  type EventOf,
  type LogEvent,
  type Policy,
} from '@onduty/kernel';
import { identify } from './identity.js';
import { isKnownStranger, KNOCK_KEPT_MS, userKey, type People } from './state.js';

export function foldPeople(state: EmployeeState, event: LogEvent): void {
  const { people } = state;
  if (people.zones.size > 0 || event.type === 'zone.changed')
    people.zonesAsOf = Date.parse(event.at);
  switch (event.type) {
    case 'zone.changed':
      people.zones.set(event.data.person, event.data.whereabouts);
      return;
    case 'pairing.offered': {
      const { person, digest, expiresAt } = event.data;
      // One code for each person, so that they cannot pile up.
      for (const [older, offer] of people.pairings) {
        if (offer.person === person) people.pairings.delete(older);
      }
      people.pairings.set(digest, { person, expiresAt: Date.parse(expiresAt) });
      return;
    }
    case 'pairing.completed': {
      const { digest, ...pair } = event.data;
      people.pairings.delete(digest);
      people.paired.set(userKey(pair), pair);
      return answer(people, userKey(pair));
    }
    case 'stranger.knocked': {
      const stranger = userKey(event.data);
      if (isKnownStranger(people, stranger)) return;
      const at = Date.parse(event.at);
      people.knocks.set(stranger, { cause: causeOf(event), name: event.data.name, at });
      people.unannounced.add(stranger);
      return;
    }
    case 'stranger.announced':
      people.unannounced.delete(event.data.stranger);
      return;
    case 'stranger.admitted':
      people.blocked.delete(event.data.stranger);
      people.departed.delete(event.data.stranger);
      people.admitted.add(event.data.stranger);
      return answer(people, event.data.stranger);
    case 'stranger.blocked':
      people.admitted.delete(event.data.stranger);
      people.blocked.add(event.data.stranger);
      return answer(people, event.data.stranger);
    case 'profile.found':
      return noteProfile(people, event);
    case 'group.left':
      for (const participant of membershipsOf(state, event.data)) participant.inGroupAt = undefined;
      return;
    case 'token.issued':
      return addToken(people, event.data);
    case 'token.revoked':
      return removeToken(people, event.data.tokenId);
    case 'policy.changed':
      noteDepartures(state, event.data.policy);
      return keepPairsIn(people, event.data.policy);
    default:
      return;
  }
}

function answer({ knocks, unannounced }: People, stranger: string): void {
  knocks.delete(stranger);
  unannounced.delete(stranger);
}

function noteProfile({ profiles }: People, event: EventOf<'profile.found'>): void {
  const user = userKey(event.data);
  profiles.delete(user);
  profiles.set(user, { ...event.data, at: Date.parse(event.at) });
}

/** Neither a code nor a pairing outlives the person, or the id, that it was for. */
function keepPairsIn({ pairings, paired }: People, { people }: Policy): void {
  for (const [digest, { person }] of pairings) {
    if (!Object.hasOwn(people, person)) pairings.delete(digest);
  }
  for (const [user, { channel, userId, person }] of paired) {
    if (people[person]?.channels[channel] !== userId) paired.delete(user);
  }
}

/** A user's places in a group: under their key in `people`, and from before they were listed. */
export function membershipsOf(
  { config, conversations }: EmployeeState,
  user: EventData<'group.left'>,
): Participant[] {
  const participants = conversations.get(conversationKey({ ...user, group: true }))?.participants;
  const names = [userKey(user), ...(config ? [identify(config, user.channel, user.userId)] : [])];
  return names
    .flatMap((name) => participants?.get(name) ?? [])
    .filter(({ inGroupAt }) => inGroupAt !== undefined);
}

function addToken({ tokens, usedLinks }: People, data: EventData<'token.issued'>): void {
  tokens.set(data.digest, data);
  if (data.link) usedLinks.set(data.link.id, Date.parse(data.link.expiresAt));
}

function removeToken({ tokens }: People, tokenId: string): void {
  for (const [digest, token] of tokens) if (token.tokenId === tokenId) tokens.delete(digest);
}

/** It compares with the policy that is still in force, so it runs before that is replaced. */
function noteDepartures({ governance, people }: EmployeeState, next: Policy): void {
  const { departed, zones } = people;
  const idsOf = (listed: Policy['people'], picks: (key: string) => boolean) =>
    Object.entries(listed)
      .filter(([key]) => picks(key))
      .flatMap(([, { channels }]) => Object.entries(channels).map((id) => id.join(':')));

  const left = idsOf(governance.policy?.people ?? {}, (key) => !Object.hasOwn(next.people, key));
  for (const id of left) departed.add(id);
  for (const key of Object.keys(governance.policy?.people ?? {})) {
    if (!Object.hasOwn(next.people, key)) zones.delete(key);
  }
  for (const id of idsOf(next.people, () => true)) departed.delete(id);
}

export function expirePeople({ people: { usedLinks, knocks } }: EmployeeState, now: number): void {
  // A day late, in case a replica's clock is behind.
  for (const id of olderThan(usedLinks, now - DAY_MS, (at) => at)) usedLinks.delete(id);
  for (const stranger of olderThan(knocks, now - KNOCK_KEPT_MS, ({ at }) => at)) {
    knocks.delete(stranger);
  }
}
