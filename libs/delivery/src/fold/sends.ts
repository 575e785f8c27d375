import { addLine, isOutsideMessage, touchConversation } from '@onduty/conversations';
import { conversationKey, type EmployeeState, type EventOf, type LogEvent } from '@onduty/kernel';
import {
  carrierOf,
  isWanted,
  mayHaveArrivedIn,
  queuedTextOf,
  type Outgoing,
  type SendEnd,
} from '../state.js';
import { foldAttempt, foldPiece, foldSetback, land } from './attempts.js';
import { hold, joinLane, release, removeMessage, rescheduleLane } from './lanes.js';
import { closeGivenUp, noteSuperseded } from './outdated.js';

const SEND_EVENTS = [
  'message.withdrawn',
  'message.held',
  'message.released',
  'message.rerouted',
  'send.attempted',
  'send.piece_confirmed',
  'send.confirmed',
  'send.failed',
  'send.unknown',
  'send.absent',
  'send.rejected',
  'send.abandoned',
] as const;
export type SendFact = EventOf<(typeof SEND_EVENTS)[number]>;

export function isSendFact(event: LogEvent): event is SendFact {
  return SEND_EVENTS.some((type) => type === event.type);
}

/** Returns the messages that have left the outbox, for the features that they belong to. */
export function foldSend(state: EmployeeState, event: SendFact): SendEnd | undefined {
  const ended = applySend(state, event);
  if (ended) noteSuperseded(state.outbox, ended);
  return ended;
}

/** The coordinator and the outbox race, so a fact may find its message gone or moved on. */
function applySend(state: EmployeeState, event: SendFact): SendEnd | undefined {
  const message = state.outbox.messages.get(event.data.messageId);
  if (event.type === 'message.withdrawn') {
    state.outbox.outdated.delete(event.data.messageId);
    closeGivenUp(state.outbox, event.data.messageId);
  }
  if (!message)
    return event.type === 'send.confirmed' ? recordLateDelivery(state, event) : undefined;

  const key = conversationKey(message.address);
  const ended = advance(state, message, event);
  rescheduleLane(state.outbox, key);

  return ended;
}

function advance(state: EmployeeState, message: Outgoing, event: SendFact): SendEnd | undefined {
  const { outbox } = state;
  // Word from a channel that it has left may find it inside another message.
  if (message.phase === 'merged' && event.type !== 'message.withdrawn') return undefined;

  switch (event.type) {
    case 'message.withdrawn':
      message.withdrawn = true;
      return dropIfUnwanted(state, carrierOf(outbox, message));
    case 'message.held':
      hold(outbox, message, event.data);
      return undefined;
    case 'message.released':
      return leaveBehind(release(outbox, message, event.at, event.data));
    case 'message.rerouted':
      return reroute(state, message, event);
    case 'send.attempted':
      foldAttempt(state, message, event);
      return undefined;
    case 'send.piece_confirmed':
      foldPiece(outbox, message, event);
      return dropIfUnwanted(state, message);
    case 'send.failed':
    case 'send.unknown':
    case 'send.absent':
    case 'send.rejected':
      foldSetback(outbox, message, event);
      return dropIfUnwanted(state, message);
    case 'send.confirmed':
      land(outbox, message, event.at);
      return recordDelivery(state, message, removeMessage(state.outbox, message), event);
    case 'send.abandoned':
      return giveUp(state, message, event);
  }
}

/** An attempt in flight is left to reach its outcome. */
function dropIfUnwanted(state: EmployeeState, message: Outgoing): SendEnd | undefined {
  if (message.phase === 'sending' || isWanted(state.outbox, message)) return undefined;
  return { messages: removeMessage(state.outbox, message), end: 'withdrawn' };
}

/** Each of the merged messages starts afresh, since the next channel has other limits. */
function reroute(
  state: EmployeeState,
  message: Outgoing,
  { at, data }: EventOf<'message.rerouted'>,
): SendEnd | undefined {
  const { transit, address: left } = message;
  const parts = removeMessage(state.outbox, message);
  message.text = queuedTextOf(message);

  for (const part of parts.filter(({ withdrawn }) => !withdrawn)) {
    const {
      home = left,
      refusedBy = [],
      wasReleased,
      mayHaveArrived,
      tried = [],
    } = part.detour ?? {};
    const here = part.transit && {
      address: left,
      lastAttempt: part.attempts,
      receiptIds: part.transit.receiptIds,
    };
    joinLane(state.outbox, {
      ...part,
      address: data.address,
      phase: 'waiting',
      notBefore: Date.parse(at),
      insisted: false,
      transit: undefined,
      carrierId: undefined,
      mergedIds: [],
      detour: {
        home,
        refusedBy: data.reason === 'refused' ? [...refusedBy, left.channel] : refusedBy,
        wasReleased: wasReleased === true || transit !== undefined,
        mayHaveArrived: mayHaveArrived === true || mayHaveArrivedIn(transit),
        tried: here ? [...tried, here] : tried,
      },
    });
  }

  const unwanted = parts.filter(({ withdrawn }) => withdrawn);
  return leaveBehind(unwanted);
}

function leaveBehind(unwanted: Outgoing[]): SendEnd | undefined {
  return unwanted.length > 0 ? { messages: unwanted, end: 'withdrawn' } : undefined;
}

function giveUp(
  state: EmployeeState,
  carrier: Outgoing,
  { at, data }: EventOf<'send.abandoned'>,
): SendEnd {
  const { outbox } = state;
  const { reason, inDoubt = false } = data;
  const messages = removeMessage(outbox, carrier);

  for (const message of messages.filter(({ withdrawn }) => !withdrawn)) {
    outbox.givenUp.set(message.id, { message, inDoubt, reason, at: Date.parse(at) });
    // A report on a message that cannot itself be delivered would go round for ever.
    if (!message.isTrouble) outbox.unreported.add(message.id);
  }
  return { messages, end: inDoubt ? 'in_doubt' : 'dead' };
}

function recordLateDelivery(
  state: EmployeeState,
  receipt: EventOf<'send.confirmed'>,
): SendEnd | undefined {
  // Some of the messages that went together may have been settled since, the carrier among them.
  const parts = [...state.outbox.givenUp.values()]
    .map(({ message }) => message)
    .filter(({ id, carrierId = id }) => carrierId === receipt.data.messageId);
  const [carrier] = parts;
  if (!carrier) return undefined;

  for (const { id } of parts) closeGivenUp(state.outbox, id);
  return recordDelivery(state, carrier, parts, receipt);
}

/** A receipt counts however late it comes, and for the place to which its attempt went. */
function recordDelivery(
  state: EmployeeState,
  carrier: Outgoing,
  parts: Outgoing[],
  receipt: EventOf<'send.confirmed'>,
): SendEnd {
  const at = Date.parse(receipt.at);
  const before = carrier.detour?.tried.find(
    ({ lastAttempt }) => receipt.data.attempt <= lastAttempt,
  );
  const { address } = before ?? carrier;
  const earlier = (before ?? carrier.transit)?.receiptIds.filter((id) => id !== undefined) ?? [];
  const conversation = touchConversation(state.conversations, address, at);
  const offer = conversation.participants.get(carrier.recipient.person)?.offer;
  if (offer && carrier.text.includes(offer.question)) offer.lineId = carrier.id;
  addLine(conversation, {
    id: carrier.id,
    to: carrier.recipient.person,
    group: address.group,
    text: carrier.text,
    outsideText: parts.find((part) => isOutsideMessage(part, part.cause.origin))?.kind,
    at,
    attemptedAt: carrier.transit?.attemptedAt,
    externalId: receipt.data.receiptId,
    pieceIds: earlier.length > 0 ? earlier : undefined,
    commitmentIds: parts.flatMap((part) => part.commitmentId ?? []),
  });
  const attemptedAt = carrier.transit?.attemptedAt ?? at;
  const isFromBefore = before !== undefined;
  return { messages: parts, end: 'delivered', receipt: { at, attemptedAt, address, isFromBefore } };
}
