import {
  following,
  toInstant,
  type Employee,
  type LogEvent,
  type Tick,
  type JobResult,
} from '@onduty/kernel';
import type { OutboxContext } from '../channel.js';
import { holdFor, rationDay, type Hold } from '../pacing.js';
import {
  mayHaveBeenSeen,
  partsOf,
  queuedTextOf,
  type OutboxLane,
  type Outgoing,
} from '../state.js';
import { attemptSend, type SendAttempt } from './attempts.js';
import { bodyOf, piecesOf } from './body.js';

const MAX_HOLDS_AT_ONCE = 100;
const MAX_MERGED_CHARACTERS = 16_000;

export interface Review {
  asOf?: string;
  holds: { message: Outgoing; hold: Hold }[];
  /** The first message that may go, if there is one. */
  next?: Outgoing;
}

/** Goes through a lane in order. A held message does not stand in the way of those behind it. */
export function reviewLane(state: Employee, lane: OutboxLane, now: number): Review {
  const holds: Review['holds'] = [];
  for (const message of lane.waiting) {
    if (message.notBefore > now && message.pace !== 'now') continue;
    const hold = holdFor(state, message, now);
    if (!hold) return { asOf: lane.hastenedBy, holds, next: message };
    if (holds.push({ message, hold }) === MAX_HOLDS_AT_ONCE) break;
  }
  return { asOf: lane.hastenedBy, holds };
}

export function holdEvents({ asOf, holds }: Review, tick: Tick): LogEvent[] {
  return holds.map(({ message, hold: { until, reason } }) => {
    const emit = following(message.cause, tick);
    return emit('message.held', { messageId: message.id, until: toInstant(until), asOf, reason });
  });
}

/** Fixes a message's body, with whatever else was waiting for the same person, and attempts it. */
export function releaseAndSend(
  context: OutboxContext,
  lane: OutboxLane,
  message: Outgoing,
): JobResult<SendAttempt> {
  const { state } = context;
  const { now } = context.tick;
  const merged = goesAlone(message) ? [] : companionsOf(state, lane, message, now);
  const parts = [message, ...merged];
  const body = bodyOf(parts, now);
  if (message.pace === 'now' && body === message.text && !piecesOf(context, message, body))
    return attemptSend(context, message);
  const rationed = parts.some(({ pace, detour }) => pace === 'initiative' && !detour?.wasReleased);
  const day = rationed ? rationDay(state, message, now) : undefined;
  return attemptWith(context, message, { body, merged, day });
}

/**
 * Tries again. While no try can have arrived, the body is brought up to date: it says that it is
 * late, and leaves out what was withdrawn. After that it stays, since some platforms know a
 * duplicate by its text.
 */
export function retrySend(context: OutboxContext, message: Outgoing): JobResult<SendAttempt> {
  const { state, tick } = context;
  if (mayHaveBeenSeen(message)) return attemptSend(context, message);
  const wanted = partsOf(state.outbox, message).filter(({ withdrawn }) => !withdrawn);
  const body = bodyOf(wanted, tick.now);
  if (body === message.text) return attemptSend(context, message);
  const merged = wanted.filter((part) => part !== message);
  return attemptWith(context, message, { body, merged });
}

function attemptWith(
  context: OutboxContext,
  message: Outgoing,
  { body, merged, day }: { body: string; merged: Outgoing[]; day?: string },
): JobResult<SendAttempt> {
  const pieces = piecesOf(context, message, body);
  const emit = following(message.cause, context.tick);
  const released = emit('message.released', {
    messageId: message.id,
    merged: merged.map(({ id }) => id),
    text: body === queuedTextOf(message) ? undefined : body,
    pieces,
    rationDay: day,
  });
  const { events, effect } = attemptSend(context, message, { pieces: pieces?.length ?? 1 });
  return { events: [released, ...events], effect };
}

/**
 * One that was tried would share its late receipt, or its fate as a duplicate, with others. A reply
 * to a program's question must mean that question alone.
 */
function goesAlone({ pace, kind, file, questionId, transit, detour }: Outgoing): boolean {
  const wasTried = transit !== undefined || detour?.mayHaveArrived === true;
  return pace === 'now' || kind === 'brief' || (file ?? questionId) !== undefined || wasTried;
}

function companionsOf(state: Employee, lane: OutboxLane, message: Outgoing, now: number) {
  const companions: Outgoing[] = [];
  let characters = message.text.length;
  for (const other of lane.waiting) {
    // A question that was put behind some files is answered only if it comes last.
    if (other.file) break;
    const belongs =
      other !== message &&
      !goesAlone(other) &&
      other.recipient.person === message.recipient.person &&
      other.address.thread === message.address.thread;
    if (!belongs || holdFor(state, other, now)) continue;
    characters += other.text.length;
    if (characters > MAX_MERGED_CHARACTERS) break;
    companions.push(other);
  }
  return companions;
}
