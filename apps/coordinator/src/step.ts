import { following, type Moment } from '@onduty/events';
import { subjectsOf, type Decision } from '@onduty/policy';
import {
  awaitsCoordinator,
  isHired,
  mustGet,
  type Chore,
  type Employee,
  type Role,
} from '@onduty/state';
import { adoptConfig } from './facts/policy.js';
import { setAside, settle } from './settle.js';

export const coordinatorRole: Role = {
  writer: 'coordinator',

  wakeAt: (state) => (awaitsCoordinator(state) ? 0 : undefined),

  // Each kind of chore gets a commit of its own, so that the next sees what it changed.
  *step(state, moment) {
    const [submission] = state.governance.submissions.values();
    if (submission) {
      yield {
        attend: () => ({ events: adoptConfig(state, submission, moment) }),
        setAside: () => ({ events: adoptConfig(state, submission, moment).slice(0, 1) }),
      };
    } else if (isHired(state)) {
      yield* state.commitments.kept.size > 0 ? fulfilments(state, moment) : verdicts(state, moment);
    }
  },
};

function* fulfilments({ commitments }: Employee, moment: Moment): Generator<Chore> {
  for (const commitmentId of commitments.kept) {
    const emit = following(mustGet(commitments.all, commitmentId, 'commitment').cause, moment);
    yield { attend: () => ({ events: [emit('commitment.fulfilled', { commitmentId })] }) };
  }
}

/** A decision that may depend on an earlier one's facts waits for the commit after theirs. */
function* verdicts(state: Employee, moment: Moment): Generator<Chore> {
  const choreFor = (decision: Decision): Chore => ({
    attend: () => ({ events: settle(state, decision, moment) }),
    setAside: () => ({ events: setAside(state, decision, moment) }),
  });
  const claimed = new Set<string>();
  let first = true;

  for (const decision of state.decisions.values()) {
    if (!isRoutine(state, decision)) {
      if (first) yield choreFor(decision);
      return;
    }
    first = false;
    const subjects = subjectsIn(state, decision);
    const waits = subjects.some((subject) => claimed.has(subject));
    for (const subject of subjects) claimed.add(subject);
    if (!waits) yield choreFor(decision);
  }
}

/** Plain answers and people's own reminders, which touch nothing but their own subjects. */
function isRoutine(state: Employee, { data }: Decision): boolean {
  if (data.limit) return false;
  return data.actions.every((action) => {
    switch (action.type) {
      case 'SEND_MESSAGE':
        return action.to === undefined;
      case 'CREATE_COMMITMENT':
        return action.colleague === undefined;
      case 'UPDATE_COMMITMENT':
        return true;
      case 'FOLLOW_UP':
        return !subjectsOf(state, action).some((id) => state.approvals.all.has(id));
      default:
        return false;
    }
  });
}

/** The commitments that a decision touches, and the person whose count of them it raises. */
function subjectsIn(state: Employee, { data }: Decision): string[] {
  const creates = data.actions.some(({ type }) => type === 'CREATE_COMMITMENT');
  const person = creates && data.turn ? [data.turn.speaker.person] : [];
  return [...data.actions.flatMap((action) => subjectsOf(state, action)), ...person];
}
