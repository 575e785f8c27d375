import type { EventData, EventOf } from '@onduty/events';
import { schedule } from './agenda.js';
import { addLine, conversationKey, touchConversation } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { rescheduleTurn } from './fold-turns.js';
import { mustGet } from './maps.js';
import {
  carrierOf,
  enqueue,
  isWanted,
  partsOf,
  release,
  removeMessage,
  rescheduleLane,
  type Outgoing,
} from './outbox.js';

export function foldQueued(state: EmployeeState, event: EventOf<'message.queued'>): void {
  enqueue(state.outbox, event);
  for (const id of commitmentsOf(event.data)) {
    const { messageIds, taskId = '' } = mustGet(state.commitments.all, id, 'commitment');
    messageIds.push(event.id);
    const reported = event.data.fulfils && state.tasks.all.get(taskId);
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
  | 'send.attempted'
  | 'send.confirmed'
  | 'send.failed'
  | 'send.unknown'
  | 'send.abandoned'
>;

/** The coordinator and the outbox race, so a fact may find its message gone or moved on. */
export function foldSend(state: EmployeeState, event: SendFact): void {
  const message = state.outbox.messages.get(event.data.messageId);
  if (!message) return;
  advance(state, message, event);
  const key = conversationKey(message.address);
  rescheduleLane(state.outbox, key);
  rescheduleTurn(state, key);
}

function advance(state: EmployeeState, message: Outgoing, event: SendFact): void {
  const { outbox } = state;
  switch (event.type) {
    case 'message.withdrawn':
      message.withdrawn = true;
      return dropIfUnwanted(state, carrierOf(outbox, message));
    case 'message.held':
      // The outbox may have decided on it just before what ends it. If so, it thinks again.
      if (event.data.asOf !== outbox.lanes.get(conversationKey(message.address))?.hastenedBy)
        return;
      message.notBefore = Date.parse(event.data.until);
      return;
    case 'message.released':
      return release(outbox, message, event.at, event.data);
    case 'send.attempted':
      if (message.phase === 'waiting' && message.pace === 'now')
        release(outbox, message, event.at, { merged: [] });
      if (message.phase !== 'released') return;
      message.phase = 'sending';
      message.attempts = event.data.attempt;
      noteWhatCameFirst(state, message);
      return schedule(outbox.inFlight, message.id, Date.parse(event.data.deadline));
    case 'send.failed':
    case 'send.unknown':
      if (event.data.attempt !== message.attempts) return;
      message.phase = 'released';
      message.notBefore = Date.parse(event.data.retryAt);
      message.insisted = event.type === 'send.failed' && event.data.insisted;
      schedule(outbox.inFlight, message.id, undefined);
      return dropIfUnwanted(state, message);
    case 'send.confirmed':
      return recordDelivery(state, message, event);
    case 'send.abandoned':
      finish(state, message);
  }
}

/** What a person wrote before a request went out cannot be their answer to it. */
function noteWhatCameFirst({ inbox, outbox }: EmployeeState, message: Outgoing): void {
  for (const part of partsOf(outbox, message)) {
    if (part.approvalId === undefined) continue;
    part.precededBy = [...(inbox.lanes.get(conversationKey(part.address))?.waiting.keys() ?? [])];
  }
}

/** An attempt in flight is left to reach its outcome. */
function dropIfUnwanted(state: EmployeeState, message: Outgoing): void {
  if (message.phase !== 'sending' && !isWanted(state.outbox, message)) finish(state, message);
}

/** A receipt counts whichever attempt it is for, and however late it comes. */
function recordDelivery(
  state: EmployeeState,
  message: Outgoing,
  receipt: EventOf<'send.confirmed'>,
): void {
  const at = Date.parse(receipt.at);
  const parts = finish(state, message);
  for (const part of parts) noteTold(state, part, at);
  addLine(touchConversation(state.conversations, message.address, at), {
    id: message.id,
    to: message.recipient.person,
    group: message.address.group,
    text: message.text,
    at,
    externalId: receipt.data.receiptId,
    commitmentIds: parts.flatMap((part) => part.commitmentId ?? []),
  });
}

function noteTold({ commitments, approvals }: EmployeeState, part: Outgoing, at: number): void {
  const told = approvals.all.get(part.approvalId ?? '')?.told;
  if (told && !told.has(part.recipient.person))
    told.set(part.recipient.person, part.precededBy ?? []);
  for (const id of part.fulfils ?? []) if (commitments.all.has(id)) commitments.kept.add(id);
  const commitment = part.commitmentId ? commitments.all.get(part.commitmentId) : undefined;
  if (commitment?.unconfirmed) {
    commitment.told = { firstAt: commitment.told?.firstAt ?? at, lastAt: at };
  }
}

function finish(state: EmployeeState, message: Outgoing): Outgoing[] {
  const parts = removeMessage(state.outbox, message);
  for (const part of parts) {
    for (const commitment of commitmentsOf(part).flatMap(
      (id) => state.commitments.all.get(id) ?? [],
    )) {
      commitment.messageIds = commitment.messageIds.filter((id) => id !== part.id);
    }
  }
  return parts;
}
