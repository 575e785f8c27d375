import { following, type EventOf, type Moment } from '@onduty/events';
import { commitmentsTouched } from '@onduty/policy';
import { isHired, type Chore, type Employee, type EmployeeState, type Role } from '@onduty/state';
import { setAside, settle } from './settle.js';

export const coordinatorRole: Role = {
  writer: 'coordinator',

  wakeAt: (state) => (state.submissions.size + state.decisions.size > 0 ? 0 : undefined),

  *step(state, moment) {
    // On its own, so that the decisions after it are judged under the new version.
    const [submission] = state.submissions.values();
    if (submission) yield adoption(state, submission, moment);
    else if (isHired(state)) yield* verdicts(state, moment);
  },
};

function adoption(
  state: EmployeeState,
  submission: EventOf<'config.submitted'>,
  moment: Moment,
): Chore {
  const emit = following(submission, moment);
  const adopted = { submissionId: submission.id, version: state.configVersion + 1 };
  return { attend: () => ({ events: [emit('config.adopted', adopted)] }) };
}

/** A decision that depends on an earlier one's facts waits for the commit after theirs. */
function* verdicts(state: Employee, moment: Moment): Generator<Chore> {
  const claimed = new Set<string>();
  for (const decision of state.decisions.values()) {
    const subjects = subjectsOf(state, decision);
    const waits = subjects.some((subject) => claimed.has(subject));
    for (const subject of subjects) claimed.add(subject);
    if (waits) continue;
    yield {
      attend: () => ({ events: settle(state, decision, moment) }),
      setAside: () => ({ events: setAside(state, decision, moment) }),
    };
  }
}

/** The commitments that a decision touches, and the person whose count of them it raises. */
function subjectsOf(state: Employee, { data }: EventOf<'decision.made'>): string[] {
  const creates = data.actions.some(({ type }) => type === 'CREATE_COMMITMENT');
  const person = creates && data.turn ? [data.turn.speaker.person] : [];
  return [...commitmentsTouched(state, data.actions), ...person];
}
