import type { EventOf, LogEvent } from '@onduty/events';
import { addCommitment, changeCommitment } from './commitments.js';
import { conversationKey } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { expire } from './expiry.js';
import { foldQueued, foldSend } from './fold-sends.js';
import { foldDecision, foldReceived, foldVerdict, rescheduleTurn } from './fold-turns.js';
import { admitTimer } from './inbox.js';
import { mustGet } from './maps.js';
import { hasten } from './outbox.js';
import { markFired } from './timers.js';

/** Raise it whenever the same events would give another state: older snapshots are then unused. */
export const FOLD_VERSION = 1;

/** Changes the state in place, since a copy for each event would grow with the state. */
export function fold(state: EmployeeState, event: LogEvent): void {
  expire(state, event);

  switch (event.type) {
    case 'config.submitted':
      state.submissions.set(event.id, event);
      return;
    case 'config.adopted':
      return adoptConfig(state, event);

    case 'message.received':
      return foldReceived(state, event);
    case 'conversation.opened':
      return reconsider(state, conversationKey(event.data.address), event);
    case 'timer.fired':
      if (markFired(state.timers, event.data.timerId)) admitTimer(state.inbox, event);
      return;
    case 'decision.made':
      return foldDecision(state, event);
    case 'input.set_aside':
      // The decision in the same commit is what takes the input out of the inbox.
      return;
    case 'verdict.reached':
      return foldVerdict(state, event);

    case 'commitment.made':
      return addCommitment(state.commitments, event.data);
    case 'timer.set':
    case 'commitment.moved':
    case 'commitment.snoozed':
    case 'commitment.chase_set':
    case 'commitment.triggered':
    case 'commitment.acknowledged':
    case 'commitment.cancelled':
    case 'commitment.lapsed':
      return changeCommitment(state.commitments, state.timers, event);

    case 'message.queued':
      return foldQueued(state, event);
    case 'message.withdrawn':
    case 'message.held':
    case 'message.released':
    case 'send.attempted':
    case 'send.confirmed':
    case 'send.failed':
    case 'send.unknown':
    case 'send.abandoned':
      return foldSend(state, event);
  }
}

function adoptConfig(state: EmployeeState, event: EventOf<'config.adopted'>): void {
  const submission = mustGet(state.submissions, event.data.submissionId, 'submission');
  state.submissions.delete(submission.id);
  state.config = submission.data.config;
  state.configDigest = submission.data.digest;
  state.configVersion = event.data.version;

  // The new version may have other quiet hours, or mend a channel.
  for (const key of state.outbox.lanes.keys()) reconsider(state, key, event);
  for (const key of state.inbox.lanes.keys()) rescheduleTurn(state, key);
}

function reconsider(state: EmployeeState, key: string, event: LogEvent): void {
  hasten(state.outbox, key, Date.parse(event.at), () => true);
}
