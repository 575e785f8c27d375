import type { Address, EventData, EventOf } from '@onduty/events';
import { addLine, conversationKey, touchConversation } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { foldAttempt, foldPiece, foldSetback, land } from './fold-attempts.js';
import { rescheduleTurn } from './fold-turns.js';
import { mustGet } from './maps.js';
import {
  carrierOf,
  enqueue,
  isWanted,
  joinLane,
  release,
  removeMessage,
  rescheduleLane,
  type Outgoing,
} from './outbox.js';

export function foldQueued(state: EmployeeState, event: EventOf<'message.queued'>): void {
  enqueue(state.outbox, event);
  for (const id of commitmentsOf(event.data)) {
    const commitment = mustGet(state.commitments.all, id, 'commitment');
    commitment.messageIds.push(event.id);
    commitment.inDoubt = false;
    const reported = event.data.fulfils && state.tasks.all.get(commitment.taskId ?? '');
    if (reported) reported.reportsQueued += 1;
  }
  const { approvalId } = event.data;
  if (approvalId) mustGet(state.approvals.all, approvalId, 'approval').messageIds.push(event.id);
}

function commitmentsOf({ commitmentId, fulfils = [] }: EventData<'message.queued'>): string[] {
  return commitmentId === undefined ? fulfils : [commitmentId, ...fulfils];
}

export type SendFact = EventOf<
  | 'message.withdrawn'
  | 'message.held'
  | 'message.released'
  | 'message.rerouted'
  | 'send.attempted'
  | 'send.piece_confirmed'
  | 'send.confirmed'
  | 'send.failed'
  | 'send.unknown'
  | 'send.absent'
  | 'send.rejected'
  | 'send.abandoned'
>;

/** Messages that have left the outbox. One `in_doubt` or `dead` may yet be `delivered`. */
export interface SendEnd {
  messages: Outgoing[];
  end: 'delivered' | 'in_doubt' | 'dead' | 'withdrawn';
}

/** The coordinator and the outbox race, so a fact may find its message gone or moved on. */
export function foldSend(state: EmployeeState, event: SendFact): SendEnd | undefined {
  const message = state.outbox.messages.get(event.data.messageId);
  if (!message)
    return event.type === 'send.confirmed' ? recordLateDelivery(state, event) : undefined;

  const key = conversationKey(message.address);
  const ended = advance(state, message, event);
  rescheduleLane(state.outbox, key);
  rescheduleTurn(state, key);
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
    case 'message.held': {
      // The outbox may have decided on it just before what ends it. If so, it thinks again.
      const { hastenedBy } = mustGet(outbox.lanes, conversationKey(message.address), 'lane');
      if (event.data.asOf === hastenedBy) message.notBefore = Date.parse(event.data.until);
      return undefined;
    }
    case 'message.released':
      release(outbox, message, event.at, event.data);
      return undefined;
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
      return recordDelivery(state, message, finish(state, message), event);
    case 'send.abandoned':
      return giveUp(state, message, event);
  }
}

/** An attempt in flight is left to reach its outcome. */
function dropIfUnwanted(state: EmployeeState, message: Outgoing): SendEnd | undefined {
  if (message.phase === 'sending' || isWanted(state.outbox, message)) return undefined;
  return { messages: finish(state, message), end: 'withdrawn' };
}

/** Each of the merged messages starts afresh, since the next channel has other limits. */
function reroute(
  state: EmployeeState,
  message: Outgoing,
  { at, data }: EventOf<'message.rerouted'>,
): SendEnd | undefined {
  const { transit, address: left } = message;
  const parts = removeMessage(state.outbox, message);
  message.text = transit?.queuedText ?? message.text;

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
        mayHaveArrived: mayHaveArrived === true || (transit !== undefined && mayBeSeen(transit)),
        tried: here ? [...tried, here] : tried,
      },
    });
  }

  const unwanted = parts.filter(({ withdrawn }) => withdrawn);
  unlink(state, unwanted);
  return unwanted.length > 0 ? { messages: unwanted, end: 'withdrawn' } : undefined;
}

function mayBeSeen({ doubt, isRepeat, receiptIds }: NonNullable<Outgoing['transit']>): boolean {
  return doubt !== undefined || isRepeat || receiptIds.length > 0;
}

function giveUp(
  state: EmployeeState,
  carrier: Outgoing,
  { at, data }: EventOf<'send.abandoned'>,
): SendEnd {
  const { outbox, commitments } = state;
  const { reason, inDoubt = false } = data;
  const messages = finish(state, carrier);

  for (const message of messages.filter(({ withdrawn }) => !withdrawn)) {
    outbox.givenUp.set(message.id, { message, inDoubt, reason, at: Date.parse(at) });
    // A report on a message that cannot itself be delivered would go round for ever.
    if (!message.isTrouble) outbox.unreported.add(message.id);
    for (const commitment of commitmentsOf(message).flatMap(
      (id) => commitments.all.get(id) ?? [],
    )) {
      commitment.inDoubt = inDoubt;
    }
  }
  return { messages, end: inDoubt ? 'in_doubt' : 'dead' };
}

function recordLateDelivery(
  state: EmployeeState,
  receipt: EventOf<'send.confirmed'>,
): SendEnd | undefined {
  const { givenUp, unreported } = state.outbox;
  // Some of the messages that went together may have been settled since, the carrier among them.
  const parts = [...givenUp.values()]
    .map(({ message }) => message)
    .filter(({ id, carrierId = id }) => carrierId === receipt.data.messageId);
  const [carrier] = parts;
  if (!carrier) return undefined;

  for (const { id } of parts) {
    givenUp.delete(id);
    unreported.delete(id);
  }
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
  for (const part of parts) noteTold(state, part, before?.address ?? part.address, at);

  const earlier = (before ?? carrier.transit)?.receiptIds.filter((id) => id !== undefined) ?? [];
  addLine(touchConversation(state.conversations, address, at), {
    id: carrier.id,
    to: carrier.recipient.person,
    group: address.group,
    text: carrier.text,
    at,
    externalId: receipt.data.receiptId,
    pieceIds: earlier.length > 0 ? earlier : undefined,
    commitmentIds: parts.flatMap((part) => part.commitmentId ?? []),
  });
  return { messages: parts, end: 'delivered' };
}

function noteTold(
  { commitments, approvals }: EmployeeState,
  part: Outgoing,
  where: Address,
  at: number,
): void {
  const told = approvals.all.get(part.approvalId ?? '')?.told;
  if (told && !told.has(part.recipient.person)) {
    told.set(part.recipient.person, part.precededBy ?? []);
  }
  for (const id of part.fulfils ?? []) if (commitments.all.has(id)) commitments.kept.add(id);

  const commitment = part.commitmentId ? commitments.all.get(part.commitmentId) : undefined;
  if (commitment?.unconfirmed) {
    commitment.told = { firstAt: commitment.told?.firstAt ?? at, lastAt: at, where };
  }
}

function finish(state: EmployeeState, message: Outgoing): Outgoing[] {
  const parts = removeMessage(state.outbox, message);
  unlink(state, parts);
  return parts;
}

function unlink({ commitments }: EmployeeState, messages: Outgoing[]): void {
  for (const message of messages) {
    for (const commitment of commitmentsOf(message).flatMap(
      (id) => commitments.all.get(id) ?? [],
    )) {
      commitment.messageIds = commitment.messageIds.filter((id) => id !== message.id);
    }
  }
}

/** What people do about messages, after the outbox or in its place. */
export function foldHandling(
  { outbox }: EmployeeState,
  event: EventOf<'message.reported' | 'message.settled' | 'notification.cancelled'>,
): void {
  if (event.type === 'notification.cancelled') {
    outbox.keys.delete(event.data.key);
    return;
  }
  outbox.unreported.delete(event.data.messageId);
  if (event.type === 'message.settled') outbox.givenUp.delete(event.data.messageId);
}
