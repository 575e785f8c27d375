import type { EventOf, LogEvent } from '@onduty/events';
import { addApproval, addApprovalTimer, settleApproval } from './approvals.js';
import { addCommitment } from './commitments.js';
import { conversationKey } from './conversations.js';
import type { EmployeeState } from './employee.js';
import { expire } from './expiry.js';
import { changeCommitment } from './fold-commitments.js';
import { foldRecall, notePresence } from './fold-people.js';
import { foldHandling, foldQueued, foldSend } from './fold-sends.js';
import { addTask, foldReport, foldTaskFact, noteApproval, reviewOpenTasks } from './fold-tasks.js';
import {
  foldDecision,
  foldFired,
  foldReceived,
  foldTurnEnded,
  foldTurnStarted,
  foldVerdict,
  rescheduleTurn,
} from './fold-turns.js';
import { changePolicy, effectiveConfig, noteFileEdit, revokeToken } from './governance.js';
import { foldWatch } from './incidents.js';
import { eventIdentity, isFirstDelivery } from './inbox.js';
import { mustGet } from './maps.js';
import { admitNews } from './news.js';
import { hasten } from './outbox.js';
import { foldPeople, keepPairsIn, noteProfile } from './people.js';
import { checkCalendarFor, followConfig } from './routines/definitions.js';
import { noteQueued, noteSendEnd, noteVerdict, noteWithdrawal } from './routines/fold-runs.js';
import { foldRoutines } from './routines/fold.js';
import { foldStanding } from './standing.js';
import { dayOf } from './thinking.js';

/** Raise it whenever the same events would give another state: older snapshots are then unused. */
export const FOLD_VERSION = 6;

/** Changes the state in place, since a copy for each event would grow with the state. */
export function fold(state: EmployeeState, event: LogEvent): void {
  expire(state, event);
  const { governance, commitments, approvals, timers, tasks, thinking } = state;

  switch (event.type) {
    case 'config.submitted':
      governance.submissions.set(event.id, event);
      return;
    case 'config.adopted':
      return adoptConfig(state, event);
    case 'policy.changed':
      changePolicy(governance, event.data);
      keepPairsIn(state.people, event.data.policy);
      return reconfigure(state, event);
    case 'employee.paused':
    case 'employee.resumed':
      governance.paused = event.type === 'employee.paused';
      reviewOpenTasks(state, event.at);
      return reconfigure(state, event);
    case 'employee.restored':
    case 'employee.released':
    case 'employee.retired':
      if (event.type === 'employee.released') state.routines.releasedAt = Date.parse(event.at);
      return foldStanding(state, event);
    case 'token.issued':
      governance.tokens.set(event.data.digest, event.data);
      return;
    case 'token.revoked':
      return revokeToken(governance, event.data.tokenId);
    case 'approval.requested':
      addApproval(approvals, event);
      noteFileEdit(governance, mustGet(approvals.all, event.id, 'approval'));
      return noteApproval(state, event.id, event.at);
    case 'approval.settled':
      settleApproval(approvals, timers, event);
      noteFileEdit(governance, mustGet(approvals.all, event.data.approvalId, 'approval'));
      return noteApproval(state, event.data.approvalId, event.at);

    case 'pairing.offered':
    case 'pairing.completed':
    case 'stranger.knocked':
    case 'stranger.announced':
    case 'stranger.admitted':
    case 'stranger.blocked':
      return foldPeople(state.people, event);
    case 'profile.found':
      noteProfile(state.people, event);
      state.config = effectiveConfig(governance, state.people);
      return;
    case 'presence.reported':
      return notePresence(state, event, event.data);

    case 'message.received':
      return foldReceived(state, event);
    case 'message.recalled':
      return foldRecall(state, event);
    case 'event.received':
      if (isFirstDelivery(state.inbox, eventIdentity(event.data.externalId), event.at))
        admitNews(state, event);
      return;
    case 'conversation.opened':
      return reconsider(state, conversationKey(event.data.address), event);
    case 'request.submitted':
      state.inbox.requests.set(event.id, event);
      return;
    case 'timer.fired':
      return foldFired(state, event);
    case 'turn.started':
      return foldTurnStarted(state, event);
    case 'turn.ended':
      return foldTurnEnded(state, event);
    case 'decision.made':
      return foldDecision(state, event);
    case 'model.called':
    case 'input.set_aside':
      // They are for the record. The events beside them in the commit change the state.
      return;
    case 'verdict.reached':
      noteVerdict(state, event);
      return foldVerdict(state, event);
    case 'limit.reached':
      thinking.today = dayOf(thinking, event.data.day);
      thinking.today.announced.push(event.data.limit);
      return;

    case 'commitment.made':
      addCommitment(commitments, event);
      return checkCalendarFor(state, event.data.commitmentId);
    case 'timer.set':
      if (approvals.all.has(event.data.subjectId))
        return addApprovalTimer(approvals, timers, event);
      return changeCommitment(commitments, timers, event);
    case 'commitment.moved':
    case 'commitment.triggered':
      changeCommitment(commitments, timers, event);
      return checkCalendarFor(state, event.data.commitmentId);
    case 'commitment.snoozed':
    case 'commitment.chase_set':
    case 'commitment.acknowledged':
    case 'commitment.answered':
    case 'commitment.fulfilled':
    case 'commitment.reassigned':
    case 'commitment.cancelled':
    case 'commitment.lapsed':
      return changeCommitment(commitments, timers, event);

    case 'memory.saved':
      state.memories.set(event.data.memoryId, event.data);
      return;
    case 'memory.retired':
      state.memories.delete(event.data.memoryId);
      return;

    case 'task.created':
      return addTask(state, event);
    case 'task.moved':
    case 'task.reassigned':
    case 'task.noted':
    case 'task.nudged':
    case 'task.concluded':
    case 'attempt.offered':
    case 'attempt.started':
    case 'attempt.ended':
      return foldTaskFact(state, event);
    case 'work.claimed':
    case 'work.heard':
    case 'work.returned':
      return foldReport(state, event);
    case 'report.declined':
      tasks.reports.delete(event.data.reportId);
      return;

    case 'incident.opened':
    case 'incident.repeated':
    case 'incident.acted_on':
    case 'incident.acknowledged':
    case 'incident.closed':
    case 'progress.reviewed':
      return foldWatch(state, event);

    case 'message.queued':
      noteQueued(state, event);
      return foldQueued(state, event);
    case 'message.reported':
    case 'message.settled':
    case 'notification.cancelled':
      return foldHandling(state, event);
    case 'message.withdrawn':
    case 'message.held':
    case 'message.released':
    case 'message.rerouted':
    case 'send.attempted':
    case 'send.piece_confirmed':
    case 'send.confirmed':
    case 'send.failed':
    case 'send.unknown':
    case 'send.absent':
    case 'send.rejected':
    case 'send.abandoned': {
      if (event.type === 'message.withdrawn') noteWithdrawal(state, event);
      const ended = foldSend(state, event);
      return ended && noteSendEnd(state, ended);
    }

    default:
      return foldRoutines(state, event);
  }
}

function adoptConfig(state: EmployeeState, event: EventOf<'config.adopted'>): void {
  const { governance } = state;
  const submission = mustGet(governance.submissions, event.data.submissionId, 'submission');
  governance.submissions.delete(submission.id);
  governance.fileUnanswered = false;
  governance.retired = undefined;
  governance.file = { ...submission.data, version: event.data.version };
  reconfigure(state, event);
}

/** What was held or retried may go now: the quiet hours are other, or a channel is mended. */
function reconfigure(state: EmployeeState, event: LogEvent): void {
  state.config = effectiveConfig(state.governance, state.people);
  followConfig(state, event);
  for (const key of state.outbox.lanes.keys()) reconsider(state, key, event);
  for (const key of state.inbox.lanes.keys()) rescheduleTurn(state, key);
}

function reconsider(state: EmployeeState, key: string, event: LogEvent): void {
  hasten(state.outbox, key, event, () => true);
}
