import {
  conversationKey,
  following,
  type Employee,
  type EventData,
  type Tick,
  type JobResult,
} from '@onduty/kernel';
import type { OutboxContext } from '../channel.js';
import { holdFor } from '../pacing.js';
import { fallbackFor } from '../routes.js';
import { partsOf, type Outgoing, type Transit } from '../state.js';
import { abandon, attemptSend, type SendAttempt } from './attempts.js';
import { holdEvents, retrySend } from './release.js';

/** About three days' worth. Tries are counted, not days, so that a hold or our outage uses up none. */
const MAX_ATTEMPTS = 900;
/** With the backoff, about half a minute. */
const FAILURES_BEFORE_FALLBACK = 5;
const MAX_LOOKS = 8;

/** The next move for a message that has been attempted: its next piece, another try, or an end. */
export function carryOn(context: OutboxContext, message: Outgoing): JobResult<SendAttempt> {
  const { state, tick } = context;
  const { transit } = message;
  // The rest of a long message follows at once, whatever the hour.
  if (!transit || message.attempts === transit.staleThrough) return attemptSend(context, message);

  const { doubt, rejection } = transit;
  if (rejection !== undefined) {
    const move = state.movedGroups.get(conversationKey(message.address));
    if (move) return reroute(message, { address: move.to, reason: 'moved' }, tick);
    return fallBack(state, message, 'refused', tick) ?? abandon(message, rejection, tick);
  }
  if (message.attempts >= MAX_ATTEMPTS) {
    return abandon(message, `not confirmed after ${MAX_ATTEMPTS} attempts`, tick);
  }
  const resolving = doubt && resolve(context, message, doubt);
  if (resolving) return resolving;

  // A screen that is not there will not be back within seconds.
  const failuresAllowed = message.address.channel === 'local' ? 1 : FAILURES_BEFORE_FALLBACK;
  const elsewhere =
    transit.failures >= failuresAllowed && fallBack(state, message, 'failing', tick);
  return elsewhere || (wait(state, message, tick) ?? retrySend(context, message));
}

/** A retry waits for whatever a first try would. */
function wait(state: Employee, message: Outgoing, tick: Tick): JobResult<SendAttempt> | undefined {
  const hold = holdFor(state, message, tick.now);
  const asOf = state.outbox.lanes.get(conversationKey(message.address))?.hastenedBy;
  return hold && { events: holdEvents({ asOf, holds: [{ message, hold }] }, tick) };
}

/** Undefined when the channel drops a repeat, so that an ordinary retry is safe. */
function resolve(
  context: OutboxContext,
  message: Outgoing,
  doubt: NonNullable<Transit['doubt']>,
): JobResult<SendAttempt> | undefined {
  const { state, tick, traitsOf } = context;
  const way = traitsOf(message.address).doubt;
  if (way.kind === 'repeat' && tick.now - doubt.since < way.withinMs) return undefined;
  if (way.kind === 'look_up' && doubt.looks < MAX_LOOKS) {
    return attemptSend(context, message, { as: 'look_up' });
  }
  if (!mayRepeat(state, message)) return abandon(message, doubt.reason, tick);
  return wait(state, message, tick) ?? attemptSend(context, message, { as: 'repeat' });
}

/** Nothing can tell whether it arrived. Some kinds are better said twice than never, but only twice. */
function mayRepeat({ config, outbox }: Employee, message: Outgoing): boolean {
  const kinds = partsOf(outbox, message).map(({ kind }) => kind);
  return (
    !message.transit?.isRepeat && kinds.some((kind) => config.outbox.repeatInDoubt.includes(kind))
  );
}

function fallBack(
  state: Employee,
  message: Outgoing,
  reason: 'refused' | 'failing',
  tick: Tick,
): JobResult<SendAttempt> | undefined {
  // Another channel cannot know that it is a repeat.
  if (message.transit?.doubt && !mayRepeat(state, message)) return undefined;
  const address = fallbackFor(state, message);
  return address && reroute(message, { address, reason }, tick);
}

export function reroute(
  message: Outgoing,
  route: Omit<EventData<'message.rerouted'>, 'messageId'>,
  tick: Tick,
): JobResult<SendAttempt> {
  const emit = following(message.cause, tick);
  return { events: [emit('message.rerouted', { messageId: message.id, ...route })] };
}
