import { findParticipant } from '@onduty/conversations';
import { conversationKey, schedule, type EmployeeState, type EventOf } from '@onduty/kernel';
import { partsOf, type Outbox, type Outgoing, type Transit } from '../state.js';
import { activate, release } from './lanes.js';

/** One look can be overtaken by a request that is still on its way. */
const ABSENCES_THAT_SETTLE = 2;

export function foldAttempt(
  state: EmployeeState,
  message: Outgoing,
  { at, data }: EventOf<'send.attempted'>,
): void {
  const { outbox } = state;
  if (!message.transit && message.pace === 'now') release(outbox, message, at, { merged: [] });
  const { transit } = message;
  if (message.phase === 'sending' || !transit) return;

  activate(outbox, message);
  message.phase = 'sending';
  message.attempts = data.attempt;
  schedule(outbox.inFlight, message.id, Date.parse(data.deadline));
  // A late receipt has settled the piece that it was for, so its outcome will only end it.
  if (transit.receiptIds.length !== (data.piece ?? 0)) {
    transit.staleThrough = data.attempt;
    return;
  }

  transit.attemptedAt = Date.parse(at);
  transit.gapMs = data.gapMs ?? 0;
  if (data.as === 'look_up' && transit.doubt) transit.doubt.looks += 1;
  if (data.as === 'repeat') Object.assign(transit, { isRepeat: true, doubt: undefined });
  noteWhatCameFirst(state, message);
}

/** What a person wrote before a request went out cannot be their answer to it. */
function noteWhatCameFirst(state: EmployeeState, message: Outgoing): void {
  const unreadAt = ({ address }: Outgoing) => [
    ...(state.inbox.lanes.get(conversationKey(address))?.waiting.keys() ?? []),
  ];
  for (const part of partsOf(state.outbox, message)) {
    if ((part.approvalId ?? part.questionId) !== undefined) part.precededBy = unreadAt(part);
  }
  const offer = findParticipant(state, message.address, message.recipient.person)?.offer;
  if (offer && message.text.includes(offer.question)) offer.precededBy = unreadAt(message);
}

export type Setback = EventOf<'send.failed' | 'send.unknown' | 'send.absent' | 'send.rejected'>;

export function foldSetback(outbox: Outbox, message: Outgoing, event: Setback): void {
  const { transit } = message;
  const { attempt } = event.data;
  if (!transit || attempt !== message.attempts) return;
  if (attempt <= transit.staleThrough) return land(outbox, message, event.at);

  const isFirstWord = message.phase === 'sending';
  land(outbox, message, event.at);
  if ('retryAt' in event.data) message.notBefore = Date.parse(event.data.retryAt);
  message.insisted =
    event.type === 'send.absent' || (event.type === 'send.failed' && event.data.insisted);
  if (isFirstWord && !message.insisted) {
    message.failures += 1;
    transit.failures += 1;
  }
  weighDoubt(transit, event);
  if (event.type === 'send.failed' || event.type === 'send.unknown')
    transit.failure = event.data.reason;
  if (event.type === 'send.rejected') transit.rejection = event.data.reason;
}

function weighDoubt(transit: Transit, event: Setback): void {
  const { attempt } = event.data;
  const { doubt, attemptedAt: since } = transit;
  if (event.type === 'send.unknown') {
    transit.doubt ??= { attempt, since, reason: event.data.reason, looks: 0, absences: 0 };
  } else if (event.type === 'send.absent') {
    if (doubt && (doubt.absences += 1) >= ABSENCES_THAT_SETTLE) transit.doubt = undefined;
  } else if (doubt?.attempt === attempt) {
    // It was thought lost at its deadline, and its sender has now said that it never arrived.
    transit.doubt = undefined;
  }
}

/** A receipt counts whichever of the piece's attempts it is for. */
export function foldPiece(
  outbox: Outbox,
  message: Outgoing,
  { at, data }: EventOf<'send.piece_confirmed'>,
): void {
  const { transit } = message;
  if (!transit) return;
  const isAnotherOut = message.phase === 'sending' && data.attempt !== message.attempts;
  if (!isAnotherOut) land(outbox, message, at);
  if (data.attempt <= transit.staleThrough) return;

  message.failures = 0;
  transit.receiptIds.push(data.receiptId);
  transit.staleThrough = message.attempts;
  transit.failures = 0;
  transit.isRepeat = message.detour?.mayHaveArrived ?? false;
  transit.doubt = undefined;
  transit.rejection = undefined;
}

/** The attempt is over. The rest counts from now, since the request may only just have arrived. */
export function land(outbox: Outbox, message: Outgoing, at: string): void {
  message.phase = 'released';
  message.notBefore = Date.parse(at);
  message.insisted = false;
  schedule(outbox.inFlight, message.id, undefined);

  const gapMs = message.transit?.gapMs ?? 0;
  if (gapMs === 0) return;
  const key = conversationKey(message.address);
  outbox.rests.delete(key);
  outbox.rests.set(key, message.notBefore + gapMs);
}
