import { isLastPacedTurn } from '@onduty/budgets';
import type { Fired } from '@onduty/conversations';
import {
  following,
  hasFired,
  isSameConversation,
  type Employee,
  type Limit,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { needsCheck, partyOf, remarksOn, type Commitment } from '@onduty/reminders';
import type { DecisionData, Trigger, Reading } from './trigger.js';

function plainly(timers: Fired[]): DecisionData {
  return {
    inputs: timers.map(({ id }) => id),
    by: 'rules',
    intent: 'follow_up',
    decision: 'REPLY',
    reason: 'A timer fell due',
    actions: timers.map(({ data }) => ({ type: 'FOLLOW_UP', timerId: data.timerId })),
  };
}

export function decideTimer(fired: Fired, tick: Tick): LogEvent {
  return following(fired, tick)('decision.made', plainly([fired]));
}

/** The commitment that has just fallen due, if that is what the timer was for. */
function dueBy(state: Employee, { data: { timerId } }: Fired): Commitment | undefined {
  const timer = hasFired(state, timerId) ? state.timers.all.get(timerId) : undefined;
  return timer?.purpose === 'due' ? state.commitments.all.get(timer.subjectId) : undefined;
}

function triggerOf(
  kind: Trigger['kind'],
  timers: [Fired, ...Fired[]],
  commitments: [Commitment, ...Commitment[]],
  limit?: Limit,
): Reading {
  // A relay is looked at with the eyes of whoever asked for it, and not of the colleague.
  const [first] = commitments;
  const { address, recipient: speaker } = first.requester ?? partyOf(first);
  const turn = { address, speaker };
  const settled = { ...plainly(timers), limit };
  return {
    events: [],
    trigger: { kind, cause: timers[0], turn, settled, messages: [], commitments },
  };
}

/** A reminder goes out as it is, unless it has a condition, or something said since bears on it. */
export function readTimer(state: Employee, fired: Fired, tick: Tick): Reading {
  const commitment = state.config.model && dueBy(state, fired);
  const isDiscussed = commitment?.kind === 'reminder' && remarksOn(state, commitment).length > 0;
  return commitment && (isDiscussed || needsCheck(commitment))
    ? triggerOf('reminder', [fired], [commitment])
    : { events: [decideTimer(fired, tick)] };
}

const MAX_MERGED_FOLLOW_UPS = 10;

/** One turn for the oldest of the employee's own promises, and the others to that person there. */
export function readFollowUps(state: Employee, oldest: Fired, tick: Tick): Reading {
  const first = state.config.model && dueBy(state, oldest);
  if (!first) return { events: [decideTimer(oldest, tick)] };

  const timers: [Fired, ...Fired[]] = [oldest];
  const promises: [Commitment, ...Commitment[]] = [first];
  for (const fired of state.inbox.followUps.values()) {
    const other = fired === oldest ? undefined : dueBy(state, fired);
    if (!other || !goTogether(first, other)) continue;
    timers.push(fired);
    if (promises.push(other) === MAX_MERGED_FOLLOW_UPS) break;
  }
  const limit = isLastPacedTurn(state, tick.now) ? 'unattended_turns' : undefined;
  return triggerOf('follow_up', timers, promises, limit);
}

function goTogether(one: Commitment, other: Commitment): boolean {
  return (
    one.kind === other.kind &&
    one.owner.person === other.owner.person &&
    one.address.thread === other.address.thread &&
    isSameConversation(one.address, other.address)
  );
}
