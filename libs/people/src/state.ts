import { DAY_MS, type Cause, type EventData } from '@onduty/kernel';

export interface Knock {
  cause: Cause;
  name?: string;
  at: number;
}

export interface Profile extends EventData<'profile.found'> {
  at: number;
}

/** What is known of people besides the policy. A stranger or a user is `<channel>:<id>`. */
export interface People {
  /** Codes that have not been used, by digest. */
  pairings: Map<string, { person: string; expiresAt: number }>;
  /** The person that each user became by pairing, which `employee.yaml` may not say. */
  paired: Map<string, { channel: string; userId: string; person: string }>;
  /** Strangers whom the manager has yet to answer, oldest first. */
  knocks: Map<string, Knock>;
  unannounced: Set<string>;
  admitted: Set<string>;
  blocked: Set<string>;
  /** By user, oldest first. */
  profiles: Map<string, Profile>;
  /** When and where each person was last seen. */
  presence: Map<string, { at: number; channel: string }>;
  /** Of those who have said where they are. */
  zones: Map<string, EventData<'zone.changed'>['whereabouts']>;
  /** The time of the last event, while anybody has. It tells which trips are over. */
  zonesAsOf: number;
  /** `<channel>:<id>` of those who have left, and so are not even strangers. */
  departed: Set<string>;
  /** By digest. */
  tokens: Map<string, EventData<'token.issued'>>;
  /** The ids of the sign-in links that were used, with when each expires. */
  usedLinks: Map<string, number>;
}

export function emptyPeople(): People {
  return {
    pairings: new Map(),
    paired: new Map(),
    knocks: new Map(),
    unannounced: new Set(),
    admitted: new Set(),
    blocked: new Set(),
    profiles: new Map(),
    presence: new Map(),
    zones: new Map(),
    zonesAsOf: 0,
    departed: new Set(),
    tokens: new Map(),
    usedLinks: new Map(),
  };
}

export function userKey({ channel, userId }: { channel: string; userId: string }): string {
  return `${channel}:${userId}`;
}

export const KNOCK_KEPT_MS = 7 * DAY_MS;

/** As the next event will find it, since an idle employee has had none to sweep its state. */
export function withoutOldKnocks(people: People, now: number): People {
  const knocks = [...people.knocks].filter(([, { at }]) => now - at <= KNOCK_KEPT_MS);
  return { ...people, knocks: new Map(knocks) };
}

/** They have knocked, or the manager has decided about them. */
export function isKnownStranger({ knocks, admitted, blocked }: People, stranger: string): boolean {
  return knocks.has(stranger) || admitted.has(stranger) || blocked.has(stranger);
}

/** What the directories say of a listed person, on the first of their channels that has it. */
export function profileOf(
  { profiles }: People,
  channels: Record<string, string>,
  field: 'name' | 'timezone' | 'managerId',
): Profile | undefined {
  return Object.entries(channels)
    .map(([channel, userId]) => profiles.get(userKey({ channel, userId })))
    .find((profile) => profile?.[field] !== undefined);
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    people: People;
  }
}
