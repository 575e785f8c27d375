import { outdateGivenUp, subjectOfMessage } from '@onduty/delivery';
import { DAY_MS, olderThan, type EmployeeState, type LogEvent } from '@onduty/kernel';
import { noteReplies } from '../conditions/fold.js';
import { addCommitment, removeCommitment } from '../state.js';
import { changeCommitment } from './commitments.js';
import { linkMessage } from './messages.js';

export function foldReminders(state: EmployeeState, event: LogEvent): void {
  const { commitments, timers, approvals, outbox } = state;
  noteReplies(state, event);
  switch (event.type) {
    case 'commitment.made':
      return addCommitment(commitments, event);
    case 'timer.set': {
      const { subjectId } = event.data;
      const isOthers = approvals.all.has(subjectId) || state.questions.has(subjectId);
      if (!isOthers) changeCommitment(commitments, timers, event);
      return;
    }
    // The coordinator withdraws the messages that are still waiting, in the same commit.
    case 'commitment.moved':
    case 'commitment.snoozed':
    case 'commitment.acknowledged':
    case 'commitment.cancelled':
      outdateGivenUp(outbox, (message) => subjectOfMessage(message) === event.data.commitmentId);
      return changeCommitment(commitments, timers, event);
    case 'commitment.reassigned': {
      const { commitmentId, owner } = event.data;
      outdateGivenUp(
        outbox,
        (message) =>
          subjectOfMessage(message) === commitmentId && message.recipient.person !== owner.person,
      );
      return changeCommitment(commitments, timers, event);
    }
    case 'commitment.triggered':
    case 'commitment.chase_set':
    case 'commitment.answered':
    case 'commitment.fulfilled':
    case 'commitment.lapsed':
      return changeCommitment(commitments, timers, event);
    case 'message.queued':
      return linkMessage(state, event);
    default:
      return;
  }
}

export function expireReminders({ commitments, timers }: EmployeeState, now: number): void {
  for (const id of olderThan(commitments.overdueSince, now - 30 * DAY_MS, (at) => at)) {
    removeCommitment(commitments, timers, id);
  }
}
