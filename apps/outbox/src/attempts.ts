import { SEND_TIMEOUT_MS, type Delivery, type SendResult } from '@onduty/channels';
import { following, toInstant, type EventOf, type LogEvent, type Moment } from '@onduty/events';
import { isWanted, type EmployeeState, type Move, type Outgoing } from '@onduty/state';

/** After the send's own timeout, with room for its outcome to be committed. */
const ATTEMPT_DEADLINE_MS = SEND_TIMEOUT_MS + 2000;
const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 5 * 60_000;
/** About three days' worth. Tries are counted, not days, so that our own outage uses up none. */
const MAX_ATTEMPTS = 900;

/** The outbox's one effect: make the attempt that this event records. */
export type Attempt = EventOf<'send.attempted'>;

export function attempt(message: Outgoing, moment: Moment): Move<Attempt> {
  const emit = following(message.cause, moment);
  if (message.attempts >= MAX_ATTEMPTS) {
    return abandon(message, `not confirmed after ${MAX_ATTEMPTS} attempts`, moment);
  }
  const attempted = emit('send.attempted', {
    messageId: message.id,
    attempt: message.attempts + 1,
    deadline: toInstant(moment.now + ATTEMPT_DEADLINE_MS),
  });
  return { events: [attempted], effect: attempted };
}

export function abandon(message: Outgoing, reason: string, moment: Moment): Move<Attempt> {
  const emit = following(message.cause, moment);
  return { events: [emit('send.abandoned', { messageId: message.id, reason })] };
}

/** Whoever made the attempt has died, or cannot say what became of it. */
export function expire(message: Outgoing, moment: Moment): Move<Attempt> {
  const emit = following(message.cause, moment);
  const unknown = emit('send.unknown', {
    messageId: message.id,
    attempt: message.attempts,
    reason: 'no outcome by the deadline',
    retryAt: toInstant(moment.now),
  });
  return { events: [unknown] };
}

/**
 * What to send, judged once the attempt itself is folded; or why not to; or nothing, if the
 * attempt never took effect.
 */
export function deliveryFor(
  state: EmployeeState,
  { data }: Attempt,
  now: number,
): Delivery | SendResult | undefined {
  const message = state.outbox.messages.get(data.messageId);
  if (message?.phase !== 'sending' || message.attempts !== data.attempt) return undefined;
  if (!isWanted(state.outbox, message)) return { outcome: 'not_sent', reason: 'withdrawn' };
  // An owner that was frozen must leave the message to its successor.
  if (now >= Date.parse(data.deadline)) return undefined;
  const { id, address, text, kind, cause } = message;
  return { id, employee: state.id, address, text, kind, traceId: cause.traceId };
}

export function outcomeOf(attempted: Attempt, result: SendResult, moment: Moment): LogEvent {
  const emit = following(attempted, moment);
  const { messageId, attempt } = attempted.data;
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS);

  switch (result.outcome) {
    case 'confirmed':
      return emit('send.confirmed', { messageId, attempt, receiptId: result.receiptId });
    case 'rejected':
      return emit('send.abandoned', { messageId, reason: result.reason });
    case 'not_sent': {
      const { reason, retryAfterMs } = result;
      const retryAt = toInstant(moment.now + Math.max(backoffMs, retryAfterMs ?? 0));
      const insisted = retryAfterMs !== undefined;
      return emit('send.failed', { messageId, attempt, reason, retryAt, insisted });
    }
    case 'unknown': {
      // Safe to repeat, because the receiver sees the same id.
      const retryAt = toInstant(moment.now + backoffMs);
      return emit('send.unknown', { messageId, attempt, reason: result.reason, retryAt });
    }
  }
}
