import type { EmployeeState } from '@onduty/kernel';
import type { Delivery, SendResult } from '../channel.js';
import { isWanted, type Outgoing } from '../state.js';
import type { SendAttempt } from './attempts.js';
import { asRepeat } from './body.js';

/**
 * What to send, judged once the attempt itself is folded; or why not to; or nothing, if the
 * attempt never took effect.
 */
export function deliveryFor(
  state: EmployeeState,
  { attempted: { data }, isLastPiece }: SendAttempt,
  now: number,
  buttonsFor: (state: EmployeeState, message: Outgoing) => Delivery['buttons'],
): Delivery | SendResult | undefined {
  const message = state.outbox.messages.get(data.messageId);
  if (message?.phase !== 'sending' || message.attempts !== data.attempt) return undefined;
  if (!isWanted(state.outbox, message)) return { outcome: 'not_sent', reason: 'withdrawn' };
  // An owner that was frozen must leave the message to its successor.
  if (now >= Date.parse(data.deadline)) return undefined;

  const { id, address, kind, cause, recipient, transit } = message;
  const { piece = 0 } = data;
  if (piece !== transit?.receiptIds.length)
    return { outcome: 'not_sent', reason: 'it has arrived already' };
  // A late outcome can end the doubt after the look was planned.
  if (data.as === 'look_up' && !transit.doubt)
    return { outcome: 'not_sent', reason: 'there is nothing left to look for' };
  const text = transit.pieces[piece] ?? message.text;
  return {
    id: piece === 0 ? id : `${id}_${piece + 1}`,
    employee: state.id,
    address,
    text: transit.isRepeat ? asRepeat(text, recipient.language) : text,
    kind,
    traceId: cause.traceId,
    buttons: isLastPiece ? buttonsFor(state, message) : undefined,
  };
}
