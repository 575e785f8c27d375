import { reportGivenUp, withdrawOutdated } from '@onduty/delivery';
import {
  earliest,
  following,
  isHired,
  mustGet,
  soonest,
  type Job,
  type CoordinatorContext,
  type Decision,
  type Employee,
  type EmployeeState,
  type EventOf,
  type Tick,
  type Processor,
} from '@onduty/kernel';
import { announceStranger } from '@onduty/people';
import { decemberWarning, warnOfCalendar } from '@onduty/routines';
import { rememberConclusion, reportJobs, contextOfTask, supervisionJobs } from '@onduty/tasks';
import { definitionOf, subjectsOf } from '../action-table.js';
import { adoptConfig } from '../lifecycle/adopt-config.js';
import { hasLooseEnds, windUp } from '../lifecycle/retirement.js';
import { ACTION_PORTS } from '../ports.js';
import { awaitsCoordinator } from '../state.js';
import { setAside, settle } from './verdicts.js';

export const coordinatorProcessor: Processor = {
  writer: 'coordinator',

  wakeAt: (state) =>
    awaitsCoordinator(state) || state.outbox.outdated.size > 0 || hasLooseEnds(state)
      ? 0
      : soonest(earliest(state.tasks.queue), decemberWarning(state)?.at),

  worksWhileStoodDown: ({ governance }) => !governance.restored || governance.submissions.size > 0,

  // Each kind of job gets a commit of its own, so that the next sees what it changed.
  step(state, tick) {
    const [submission] = state.governance.submissions.values();
    if (submission) return [adoption(state, submission, tick)];
    if (!isHired(state)) return [];
    if (state.outbox.outdated.size > 0) return withdrawals(state, tick);
    const step = { state, tick, ports: ACTION_PORTS };
    const [kept] = state.commitments.kept;
    if (kept !== undefined) return [fulfilment(step, kept)];

    if (
      state.outbox.unreported.size +
        state.people.unannounced.size +
        state.routines.missingYears.size >
      0
    )
      return notices(state, tick);
    const warning = decemberWarning(state);
    if (warning && warning.at <= tick.now) {
      return [{ run: () => ({ events: warnOfCalendar(state, warning, tick) }) }];
    }
    if (state.decisions.size === 0 && hasLooseEnds(state)) {
      return [{ run: () => ({ events: windUp(state, tick) }) }];
    }

    // Whichever has waited longer goes first, so that talk and work cannot starve each other.
    const [decision] = state.decisions.values();
    const [report] = state.tasks.reports.values();
    const decidedAt = decision ? Date.parse(decision.at) : Infinity;
    if (report) return Date.parse(report.at) < decidedAt ? reportJobs(step) : verdicts(state, tick);
    const isDue = (earliest(state.tasks.queue) ?? Infinity) <= Math.min(decidedAt, tick.now);
    const supervision = isDue ? supervisionJobs(step) : [];
    return supervision.length > 0 ? supervision : verdicts(state, tick);
  },
};

function adoption(state: EmployeeState, submission: EventOf<'config.submitted'>, tick: Tick): Job {
  return {
    run: () => ({ events: adoptConfig(state, submission, tick) }),
    // All but the request for approval, which may be too large to store.
    setAside: () => ({ events: adoptConfig(state, submission, tick).slice(0, 1) }),
  };
}

/** Before any verdict, so that nothing is resent once it is out of date. */
function* withdrawals(state: Employee, tick: Tick): Generator<Job> {
  for (const messageId of state.outbox.outdated) {
    yield { run: () => ({ events: withdrawOutdated(state, messageId, tick) }) };
  }
}

/** What people, most often the manager, have yet to hear of. */
function* notices(state: Employee, tick: Tick): Generator<Job> {
  for (const messageId of state.outbox.unreported) {
    yield { run: () => ({ events: reportGivenUp(state, messageId, tick) }) };
  }
  for (const warning of state.routines.missingYears.values()) {
    yield { run: () => ({ events: warnOfCalendar(state, warning, tick) }) };
  }
  for (const stranger of state.people.unannounced) {
    yield { run: () => ({ events: announceStranger(state, stranger, tick) }) };
  }
}

/** Only a receipt closes a promise. */
function fulfilment(step: CoordinatorContext, commitmentId: string): Job {
  const { state, tick } = step;
  const { cause, taskId = '' } = mustGet(state.commitments.all, commitmentId, 'commitment');
  const fulfilled = following(cause, tick)('commitment.fulfilled', { commitmentId });
  const task = state.tasks.all.get(taskId);
  return {
    run: () => ({
      events: [fulfilled, ...(task ? rememberConclusion(contextOfTask(step, task), task) : [])],
    }),
    setAside: () => ({ events: [fulfilled] }),
  };
}

/** A decision that may depend on an earlier one's facts waits for the commit after theirs. */
function* verdicts(state: Employee, tick: Tick): Generator<Job> {
  const jobFor = (decision: Decision): Job => ({
    run: () => ({ events: settle(state, decision, tick) }),
    setAside: (reason) => ({ events: setAside(state, decision, reason, tick) }),
  });
  const claimed = new Set<string>();
  let first = true;

  for (const decision of state.decisions.values()) {
    if (!isSelfContained(state, decision)) {
      if (first) yield jobFor(decision);
      return;
    }
    first = false;
    const subjects = subjectsIn(state, decision);
    const waits = subjects.some((subject) => claimed.has(subject));
    for (const subject of subjects) claimed.add(subject);
    if (!waits) yield jobFor(decision);
  }
}

/** Plain answers and people's own reminders, which touch nothing but their own subjects. */
function isSelfContained(state: Employee, { data }: Decision): boolean {
  if (data.limit) return false;
  return data.actions.every((action) => definitionOf(action).isSelfContained?.(state, action));
}

/** The commitments that a decision touches, and the person whose count of them it raises. */
function subjectsIn(state: Employee, { data }: Decision): string[] {
  const creates = data.actions.some(({ type }) => type === 'CREATE_COMMITMENT');
  const person = creates && data.turn ? [data.turn.speaker.person] : [];
  return [...data.actions.flatMap((action) => subjectsOf(state, action)), ...person];
}
