import type { EventOf } from '@onduty/events';
import { schedule } from './agenda.js';
import { addLine, conversationKey, touchConversation } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { rescheduleTurn } from './fold-turns.js';
import { mustGet } from './maps.js';
import {
  carrierOf,
  enqueue,
  isWanted,
  release,
  removeMessage,
  rescheduleLane,
  type Outgoing,
} from './outbox.js';

export function foldQueued(state: EmployeeState, event: EventOf<'message.queued'>): void {
  enqueue(state.outbox, event);
  const { commitmentId } = event.data;
  if (commitmentId === undefined) return;
  mustGet(state.commitments.all, commitmentId, 'commitment').messageIds.push(event.id);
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
      message.notBefore = Date.parse(event.data.until);
      return;
    case 'message.released':
      return release(outbox, message, event);
    case 'send.attempted':
      if (message.phase !== 'released') return;
      message.phase = 'sending';
      message.attempts = event.data.attempt;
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
  const commitmentIds = finish(state, message).flatMap((part) => part.commitmentId ?? []);
  for (const id of commitmentIds) {
    const commitment = state.commitments.all.get(id);
    if (!commitment?.unconfirmed) continue;
    commitment.told = { firstAt: commitment.told?.firstAt ?? at, lastAt: at };
  }
  addLine(touchConversation(state.conversations, message.address, at), {
    id: message.id,
    text: message.text,
    at,
    externalId: receipt.data.receiptId,
    commitmentIds,
  });
}

function finish(state: EmployeeState, message: Outgoing): Outgoing[] {
  const parts = removeMessage(state.outbox, message);
  for (const { id, commitmentId } of parts) {
    const commitment = commitmentId ? state.commitments.all.get(commitmentId) : undefined;
    if (commitment) commitment.messageIds = commitment.messageIds.filter((other) => other !== id);
  }
  return parts;
}
