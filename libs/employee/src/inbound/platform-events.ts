import { readClick } from '@onduty/approvals';
import {
  externalId,
  IncomingMessage,
  MAX_TEXT_CHARACTERS,
  type Inbound,
  type InboundMessage,
} from '@onduty/conversations';
import {
  DAY_MS,
  entryOf,
  startChain,
  toInstant,
  type Employee,
  type EventOf,
  type Tick,
} from '@onduty/kernel';
import {
  identify,
  isKnownStranger,
  membershipsOf,
  personOf,
  readPairingCode,
  userKey,
  withoutOldKnocks,
} from '@onduty/people';
import { storable } from '@onduty/secrets';
import { clip, sha256 } from '@onduty/text';
import { wordsOf } from './attachments.js';
import { receivedEvent } from './received.js';

/** More strangers than this are not even noted, until the manager answers or a week has passed. */
const MAX_KNOCKS = 20;
/** No platform delivers later than this, so a time that is further off is not one. */
const MAX_DELAY_MS = 7 * DAY_MS;

export interface PlatformArrival {
  channel: string;
  item: Inbound;
  traceId: string;
}

type InboundEventType =
  | 'message.received'
  | 'message.edited'
  | 'message.recalled'
  | 'conversation.opened'
  | 'group.left'
  | 'stranger.knocked';

type Spoken = Exclude<Inbound, { kind: 'edit' | 'recall' | 'leave' | 'move' }>;

/** The event for something that a platform said, or nothing if it is to leave no trace. */
export function inboundEvent(
  employee: Employee,
  { channel, item, traceId }: PlatformArrival,
  tick: Tick,
  secrets: readonly string[] = [],
): EventOf<InboundEventType> | undefined {
  const emit = startChain(employee.id, { kind: 'outside' }, traceId, tick);
  if (item.kind === 'recall') return emit('message.recalled', { channel, externalId: item.id });
  if (item.kind === 'leave') {
    const user = { channel, userId: item.userId, conversation: item.conversation };
    return membershipsOf(employee, user).length > 0 ? emit('group.left', user) : undefined;
  }
  if (item.kind === 'move') {
    const address = { channel, conversation: item.to, group: true };
    return emit('conversation.opened', { address, movedFrom: item.from });
  }

  const { sender, place } = item;
  // The employee's own echo, or another bot, which it never answers.
  if (sender.bot) return undefined;
  if (item.kind === 'edit') return editEvent(employee, { channel, item, traceId }, tick, secrets);

  const pairing = pairingIn(employee, item);
  const user = { channel, userId: sender.id };

  if (!mayTalk(employee, user) && !employee.people.pairings.has(pairing ?? '')) {
    const calls = item.kind === 'message' && (!place.group || item.mentioned);
    const people = withoutOldKnocks(employee.people, tick.now);
    const isNew = !isKnownStranger(people, userKey(user));
    if (!calls || !isNew || people.knocks.size >= MAX_KNOCKS) return undefined;
    return emit('stranger.knocked', {
      ...user,
      name: sender.name && clip(storable(sender.name, secrets), 100),
    });
  }

  const click = item.kind === 'click' ? readClick(item.value) : undefined;
  if (item.kind === 'click' && !click) return undefined;

  // Kept apart from `text`, so that nothing that reads a person's words takes these for theirs.
  const forwarded =
    item.kind === 'message' && item.forwarded
      ? clip(storable(item.text, secrets), MAX_TEXT_CHARACTERS)
      : undefined;
  const message = messageOf(item, (pairing ?? forwarded) === undefined ? undefined : '', tick.now);
  const attachments = item.kind === 'message' ? item.attachments : undefined;
  const event = receivedEvent(employee, { channel, message, attachments, traceId }, tick, secrets);
  const address = { ...event.data.address, chat: place.chat };
  return { ...event, data: { ...event.data, address, click, pairing, forwarded } };
}

function editEvent(
  employee: Employee,
  { channel, item, traceId }: PlatformArrival & { item: { kind: 'edit' } },
  tick: Tick,
  secrets: readonly string[],
): EventOf<'message.edited'> | undefined {
  const { id, place, sender, text } = item;
  // The log holds no pairing code.
  const hasCode = employee.people.pairings.has(sha256(readPairingCode(text) ?? ''));
  if (hasCode || !mayTalk(employee, { channel, userId: sender.id })) return undefined;

  const person = identify(employee.config, channel, sender.id);
  const emit = startChain(employee.id, { kind: 'person', person }, traceId, tick);
  return emit('message.edited', {
    channel,
    conversation: externalId.parse(place.conversation),
    externalId: externalId.parse(id),
    text: clip(storable(text, secrets), MAX_TEXT_CHARACTERS),
  });
}

/** A good code is used up in a group too, since anyone who read it there could use it otherwise. */
function pairingIn({ people }: Employee, item: Spoken): string | undefined {
  const code = item.kind === 'message' && !item.forwarded ? readPairingCode(item.text) : undefined;
  if (code === undefined) return undefined;
  const digest = sha256(code);
  return !item.place.group || people.pairings.has(digest) ? digest : undefined;
}

function mayTalk({ config, people }: Employee, user: { channel: string; userId: string }): boolean {
  if (personOf(config, identify(config, user.channel, user.userId))) return true;
  const stranger = userKey(user);
  if (people.blocked.has(stranger)) return false;
  return (
    people.admitted.has(stranger) || entryOf(config.accounts, user.channel)?.strangers === 'allow'
  );
}

/** A platform cannot be told that a text is too long, so it is cut. Throws for an id that cannot be stored. */
function messageOf(item: Spoken, replacement: string | undefined, now: number): IncomingMessage {
  const { id, place, sender } = item;
  const said: InboundMessage =
    item.kind === 'message' ? item : { ...item, kind: 'message', text: '', mentioned: true };
  const { quoted } = said;
  return IncomingMessage.parse({
    ...place,
    id,
    sender: { ...sender, name: sender.name && clip(sender.name, 100) },
    text: replacement ?? clip(wordsOf(said), MAX_TEXT_CHARACTERS),
    mentioned: said.mentioned,
    replyTo: said.replyTo,
    quoted: quoted && { ...quoted, sender: quoted.sender && clip(quoted.sender, 100) },
    sentAt:
      said.sentAt && Math.abs(now - said.sentAt) < MAX_DELAY_MS
        ? toInstant(said.sentAt)
        : undefined,
  });
}
