import { conversationKey, entryOf, type Address, type Employee } from '@onduty/kernel';
import { canSee, personOf, type Viewer } from '@onduty/people';
import type { HistoryScope } from './message.js';

/** A message stays where it was written, and belongs to its group under the group's new id. */
export function addressNow({ movedGroups }: Employee, { address }: HistoryScope): Address {
  return (address.group ? movedGroups.get(conversationKey(address))?.to : undefined) ?? address;
}

export function canRead(state: Employee, viewer: Viewer, scope: HistoryScope, now: number) {
  const address = addressNow(state, scope);
  const sees = (people: string[]) => canSee(state, viewer, { people, address }, now);
  // What the employee says in a group may tell of the talk there, to somebody who has left.
  const isForGroup = scope.byEmployee && address.group;
  return !isEcho(state, scope) && sees([scope.person]) && (!isForGroup || sees([]));
}

/** What a webhook's receiver gives back of the employee's own messages. */
function isEcho({ id, config }: Employee, { address, person, byEmployee }: HistoryScope): boolean {
  if (byEmployee || address.channel !== 'webhook') return false;
  const botId = config.channels.webhook?.botId ?? id;
  return person === `bot:${botId}` || person === `webhook:${botId}`;
}

/** `name` is a key of `destinations`, or a conversation's id. */
export function isIn(state: Employee, scope: HistoryScope, name: string): boolean {
  const address = addressNow(state, scope);
  const destination = entryOf(state.config.destinations, name);
  return destination
    ? conversationKey(destination) === conversationKey(address)
    : address.conversation === name;
}

export function destinationNameOf(state: Employee, scope: HistoryScope): string | undefined {
  return Object.keys(state.config.destinations).find((name) => isIn(state, scope, name));
}

/** The name that `isIn` takes. */
export function conversationName(state: Employee, scope: HistoryScope): string {
  return destinationNameOf(state, scope) ?? addressNow(state, scope).conversation;
}

/** Where a person would be, who asked in the conversation with this id. An unknown one is a group. */
export function addressCalled(
  state: Employee,
  person: string,
  conversation: string,
  scopes: HistoryScope[],
): Address {
  const known = scopes
    .filter((scope) => isIn(state, scope, conversation))
    .map((scope) => addressNow(state, scope));
  const ownIds = [person, ...Object.values(personOf(state.config, person)?.channels ?? {})];
  const unknown = { channel: 'webhook', conversation, group: !ownIds.includes(conversation) };
  return known.find(({ group }) => group) ?? known[0] ?? unknown;
}
