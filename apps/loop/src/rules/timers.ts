import { following, type Limit, type LogEvent, type Moment } from '@onduty/events';
import { hasFired, isLastPacedTurn, isSameConversation, remarksOn } from '@onduty/policy';
import type { Commitment, Employee, Fired } from '@onduty/state';
import type { DecisionData, Occasion, Reading } from '../occasion.js';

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

export function decideTimer(fired: Fired, moment: Moment): LogEvent {
  return following(fired, moment)('decision.made', plainly([fired]));
}

/** The commitment that has just fallen due, if that is what the timer was for. */
function dueBy(state: Employee, { data: { timerId } }: Fired): Commitment | undefined {
  const timer = hasFired(state, timerId) ? state.timers.all.get(timerId) : undefined;
  return timer?.purpose === 'due' ? state.commitments.all.get(timer.subjectId) : undefined;
}

function occasionOf(
  kind: Occasion['kind'],
  timers: [Fired, ...Fired[]],
  commitments: [Commitment, ...Commitment[]],
  limit?: Limit,
): Reading {
  const [{ address, owner: speaker }] = commitments;
  const turn = { address, speaker };
  const settled = { ...plainly(timers), limit };
  return {
    events: [],
    occasion: { kind, cause: timers[0], turn, settled, messages: [], commitments },
  };
}

/** A reminder goes out as it is, unless something has been said since that bears on it. */
export function readTimer(state: Employee, fired: Fired, moment: Moment): Reading {
  const commitment = state.config.model && dueBy(state, fired);
  return commitment?.kind === 'reminder' && remarksOn(state, commitment).length > 0
    ? occasionOf('reminder', [fired], [commitment])
    : { events: [decideTimer(fired, moment)] };
}

const MAX_MERGED_FOLLOW_UPS = 10;

/** One turn for the oldest of the employee's own promises, and the others to that person there. */
export function readFollowUps(state: Employee, oldest: Fired, moment: Moment): Reading {
  const first = state.config.model && dueBy(state, oldest);
  if (!first) return { events: [decideTimer(oldest, moment)] };

  const timers: [Fired, ...Fired[]] = [oldest];
  const promises: [Commitment, ...Commitment[]] = [first];
  for (const fired of state.inbox.followUps.values()) {
    const other = fired === oldest ? undefined : dueBy(state, fired);
    if (!other || !goTogether(first, other)) continue;
    timers.push(fired);
    if (promises.push(other) === MAX_MERGED_FOLLOW_UPS) break;
  }
  const limit = isLastPacedTurn(state, moment.now) ? 'unattended_turns' : undefined;
  return occasionOf('follow_up', timers, promises, limit);
}

function goTogether(one: Commitment, other: Commitment): boolean {
  return (
    one.kind === other.kind &&
    one.owner.person === other.owner.person &&
    one.address.thread === other.address.thread &&
    isSameConversation(one.address, other.address)
  );
}
