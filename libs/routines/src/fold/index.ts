import { outdateAll } from '@onduty/delivery';
import type { EmployeeState, EventData, LogEvent } from '@onduty/kernel';
import { foldRoutineFact } from './definitions.js';
import { checkCalendarFor, foldWarned } from './missing-years.js';
import { foldPollFact } from './polls.js';
import { foldProposal, foldRunFact, noteQueued, noteVerdict, noteWithdrawal } from './runs.js';

export function foldRoutines(state: EmployeeState, event: LogEvent): void {
  switch (event.type) {
    case 'routine.created':
    case 'routine.removed':
    case 'routine.paused':
    case 'routine.resumed':
    case 'routine.adjusted':
    case 'routine.noted':
    case 'run.asked':
      return foldRoutineFact(state, event);
    case 'calendar.warned':
      return foldWarned(state, event.data);
    case 'routine.proposed':
      return foldProposal(state, event);
    case 'poll.started':
    case 'poll.failed':
    case 'watch.read':
    case 'watch.stopped':
    case 'watch.found':
    case 'diary.read':
    case 'meeting.near':
      return foldPollFact(state, event);
    case 'run.queued':
      outdateLastBrief(state, event.data);
      return foldRunFact(state, event);
    case 'run.skipped':
    case 'run.started':
    case 'run.resumed':
    case 'run.wording':
    case 'run.worded':
    case 'run.over_budget':
    case 'run.held':
    case 'run.checking':
    case 'run.drafted':
    case 'run.ended':
    case 'source.opened':
    case 'source.read':
      return foldRunFact(state, event);
    case 'commitment.made':
    case 'commitment.moved':
    case 'commitment.triggered':
      return checkCalendarFor(state, event);
    case 'verdict.reached':
      return noteVerdict(state, event);
    case 'message.queued':
      return noteQueued(state, event);
    case 'message.withdrawn':
      return noteWithdrawal(state, event);
    case 'employee.released':
      state.routines.releasedAt = Date.parse(event.at);
      return;
    default:
      return;
  }
}

/** The new run reads from the same bookmarks, so it has all that the last one could not deliver. */
function outdateLastBrief({ routines, outbox }: EmployeeState, run: EventData<'run.queued'>): void {
  const brief = routines.all.get(run.routine)?.doubted?.message;
  if (brief && run.trigger !== 'dry_run') outdateAll(outbox, ({ id }) => id === brief.id);
}
