import type { Line } from '@onduty/conversations';
import {
  conversationKey,
  DAY_MS,
  isSameConversation,
  oversees,
  type ActionContext,
  type Address,
  type Employee,
  type Party,
  type RuleContext,
  type Scope,
  type Turn,
} from '@onduty/kernel';
import { identitiesOf, isSamePerson, isStranger } from './identity.js';

/** Somebody counts as being in a group for this long after they last wrote in it. */
const IN_GROUP_FOR_MS = 30 * DAY_MS;

/** Who will read something: everybody at the address if that is a group, and else one person. */
export interface Viewer {
  person: string;
  address?: Address;
  /** They came with a token of their own, so no platform has said that they are in the group. */
  viaToken?: boolean;
}

/**
 * The one rule for what may be put before a reader. A group sees what was said in it. A person sees
 * what is their own, and a member also what members said in that member's groups. The manager is
 * no exception: only the audit routes of the API go past this.
 */
export function canSee(state: Employee, viewer: Viewer, scope: Scope, now: number): boolean {
  const group = scope.address?.group ? scope.address : undefined;
  if (viewer.address?.group) {
    if (!group || !isSameConversation(group, viewer.address)) return false;
    if (!viewer.viaToken) return true;
  }
  if (scope.people.some((person) => isSamePerson(state.config, viewer.person, person))) return true;
  if (!group || [viewer.person, ...scope.people].some((one) => isStranger(state.config, one)))
    return false;
  return isInGroup(state, viewer.person, group, now);
}

function isInGroup(
  { config, conversations }: Employee,
  person: string,
  group: Address,
  now: number,
) {
  const participants = conversations.get(conversationKey(group))?.participants;
  return identitiesOf(config, person).some(
    (identity) => now - (participants?.get(identity)?.inGroupAt ?? -Infinity) <= IN_GROUP_FOR_MS,
  );
}

/** Whether the answer may name something. In a chat it goes by who reads there, even for the manager. */
export function mayName(context: RuleContext, scope: Scope): boolean {
  const { state, decision, authority, now } = context;
  const { turn } = decision.data;
  if (turn) return canSee(state, viewerOfTurn(turn), scope, now);
  return oversees(context) || canSee(state, { person: authority.person ?? '' }, scope, now);
}

/** Whether what is said in answer may name something. */
export function isVisible({ state, party, tick }: ActionContext, scope: Scope): boolean {
  return canSee(state, viewerOfParty(party), scope, tick.now);
}

export function viewerOfTurn({ speaker, address, viaToken }: Turn): Viewer {
  return { person: speaker.person, address, viaToken };
}

export function viewerOfParty({ recipient, address }: Party): Viewer {
  return { person: recipient.person, address };
}

/** Of a task or an approval, by who asked for it, and of a message, by who gets it. */
export function scopeOfParty({ recipient, address }: Party): Scope {
  return { people: [recipient.person], address };
}

/** `address` is the conversation that has the line. A group's brief is not its keeper's own. */
export function scopeOfLine(
  { person, to = '', group, outsideText }: Line,
  address: Address,
): Scope {
  return {
    people: group && outsideText === 'brief' ? [] : [person ?? to],
    address: { ...address, group },
  };
}
