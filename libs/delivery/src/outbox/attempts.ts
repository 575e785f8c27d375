import {
  following,
  toInstant,
  type EventData,
  type EventOf,
  type LogEvent,
  type Tick,
  type JobResult,
} from '@onduty/kernel';
import {
  SEND_TIMEOUT_MS,
  type FindResult,
  type OutboxContext,
  type SendResult,
} from '../channel.js';
import type { Outgoing } from '../state.js';

/** After the send's own timeout, with room for its outcome to be committed. */
const ATTEMPT_DEADLINE_MS = SEND_TIMEOUT_MS + 2000;
const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 5 * 60_000;
/** By then a request that was still on its way has arrived, or never will. */
const BETWEEN_LOOKS_MS = 15_000;

/** The outbox's one effect: make the attempt that this event records. */
export interface SendAttempt {
  attempted: EventOf<'send.attempted'>;
  isLastPiece: boolean;
  /** Those in a row before it. */
  failures: number;
}

interface Manner extends Pick<EventData<'send.attempted'>, 'as'> {
  /** For a message that is released in the same commit. */
  pieces?: number;
}

export function attemptSend(
  { tick, traitsOf }: OutboxContext,
  message: Outgoing,
  { as, pieces = message.transit?.pieces.length ?? 1 }: Manner = {},
): JobResult<SendAttempt> {
  const { id: messageId, address, transit, failures } = message;
  const piece = transit?.receiptIds.length ?? 0;
  const attempted = following(message.cause, tick)('send.attempted', {
    messageId,
    attempt: message.attempts + 1,
    deadline: toInstant(tick.now + ATTEMPT_DEADLINE_MS),
    piece: piece || undefined,
    as,
    gapMs: Math.ceil(traitsOf(address).gapMs(address)) || undefined,
  });
  return {
    events: [attempted],
    effect: { attempted, isLastPiece: piece === pieces - 1, failures },
  };
}

export function abandon(message: Outgoing, reason: string, tick: Tick): JobResult<SendAttempt> {
  // A repeat that is refused says nothing of the copy before it.
  const inDoubt = message.transit?.doubt !== undefined || message.transit?.isRepeat || undefined;
  const emit = following(message.cause, tick);
  return { events: [emit('send.abandoned', { messageId: message.id, reason, inDoubt })] };
}

/** Whoever made the attempt has died, or cannot say what became of it. */
export function expireAttempt(message: Outgoing, tick: Tick): JobResult<SendAttempt> {
  const emit = following(message.cause, tick);
  const unknown = emit('send.unknown', {
    messageId: message.id,
    attempt: message.attempts,
    reason: 'no outcome by the deadline',
    retryAt: toInstant(tick.now),
  });
  return { events: [unknown] };
}

export function outcomeOf(
  { attempted, isLastPiece, failures }: SendAttempt,
  result: SendResult | FindResult,
  tick: Tick,
): LogEvent {
  const emit = following(attempted, tick);
  const which = { messageId: attempted.data.messageId, attempt: attempted.data.attempt };
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS);
  const after = (waitMs: number) => toInstant(tick.now + waitMs);

  switch (result.outcome) {
    case 'confirmed': {
      const type = isLastPiece ? 'send.confirmed' : 'send.piece_confirmed';
      return emit(type, { ...which, receiptId: result.receiptId });
    }
    case 'rejected':
      return emit('send.rejected', { ...which, reason: result.reason, moved: result.moved });
    case 'not_sent': {
      const { reason, retryAfterMs } = result;
      const retryAt = after(Math.max(backoffMs, retryAfterMs ?? 0));
      return emit('send.failed', {
        ...which,
        reason,
        retryAt,
        insisted: retryAfterMs !== undefined,
      });
    }
    case 'unknown':
      return emit('send.unknown', { ...which, reason: result.reason, retryAt: after(backoffMs) });
    case 'absent':
      return emit('send.absent', { ...which, retryAt: after(BETWEEN_LOOKS_MS) });
  }
}
