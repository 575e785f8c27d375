import { outdateGivenUp, subjectOfMessage } from '@onduty/delivery';
import { DAY_MS, olderThan, type EmployeeState, type LogEvent } from '@onduty/kernel';
import { noteReplies } from '../conditions/fold.js';
import { addCommitment, removeCommitment } from '../state.js';
import { expireChanges, forgetLeavers, noteChange } from './changes.js';
import { changeCommitment, restoreCommitment } from './commitments.js';
import { linkMessage } from './messages.js';

export function foldReminders(state: EmployeeState, event: LogEvent): void {
  const { commitments, timers, approvals, outbox } = state;
  noteReplies(state, event);
  switch (event.type) {
    case 'commitment.made':
      addCommitment(commitments, event);
      return;
    case 'commitment.restored':
      return restoreCommitment(commitments, timers, event);
    case 'verdict.reached':
      return noteChange(state, event);
    case 'policy.changed':
      return forgetLeavers(state, event.data.policy);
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
      if (!('aheadOnly' in event.data && event.data.aheadOnly))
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
    case 'commitment.reworded':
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
  expireChanges(commitments, now);
  for (const id of olderThan(commitments.overdueSince, now - 30 * DAY_MS, (at) => at)) {
    removeCommitment(commitments, timers, id);
  }
}
