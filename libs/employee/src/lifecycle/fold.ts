import { hasten } from '@onduty/delivery';
import {
  mustGet,
  type Address,
  type EmployeeState,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { followConfig } from '@onduty/routines';
import { awaitsConfirmation, noteDelegate, reviewOpenTasks } from '@onduty/tasks';
import { noteGroupMove } from '../moved-groups.js';
import { rescheduleTurn } from '../turns/fold.js';
import { effectiveConfig } from './effective-config.js';

export function foldLifecycle(state: EmployeeState, event: LogEvent): void {
  const { governance } = state;
  switch (event.type) {
    case 'config.submitted':
      governance.submissions.set(event.id, event);
      return;
    case 'config.adopted':
      return foldAdoption(state, event);
    case 'policy.changed':
      governance.policy = event.data.policy;
      governance.policyVersion = event.data.version;
      return reconfigure(state, event);
    case 'profile.found':
      state.config = effectiveConfig(state);
      return;
    // Their night is at another time now.
    case 'zone.changed':
      for (const key of state.outbox.lanes.keys())
        hasten(state.outbox, key, event, ({ recipient }) => recipient.person === event.data.person);
      return;
    case 'conversation.opened':
      if (event.data.movedFrom) moveGroup(state, event.data.movedFrom, event.data.address, event);
      return;
    case 'send.rejected':
      if (event.data.moved) moveGroup(state, event.data.moved.from, event.data.moved.to, event);
      return;
    case 'employee.paused':
    case 'employee.resumed':
      governance.paused = event.type === 'employee.paused';
      reviewOpenTasks(state, event.at);
      return reconfigure(state, event);
    case 'employee.retired':
      governance.retired = event;
      return;
    case 'employee.restored':
      return foldRestore(state, event.at);
    case 'employee.released':
      governance.restored = false;
      return;
    default:
      return;
  }
}

function foldAdoption(state: EmployeeState, event: EventOf<'config.adopted'>): void {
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
  state.config = effectiveConfig(state);
  for (const task of state.tasks.live) noteDelegate(state, task);
  followConfig(state, event);
  for (const key of state.outbox.lanes.keys()) hasten(state.outbox, key, event, () => true);
  for (const key of state.inbox.lanes.keys()) rescheduleTurn(state, key);
}

function moveGroup(state: EmployeeState, from: string, to: Address, { at }: LogEvent): void {
  noteGroupMove(state, from, to, at);
  state.config = effectiveConfig(state);
}

function foldRestore(state: EmployeeState, at: string): void {
  const { governance, tasks } = state;
  governance.restored = true;
  governance.doubted = unsettledTraces(state);
  // Even one that had not begun may have run between the backup and the loss.
  for (const task of tasks.open) {
    if (task.writes && task.executor !== undefined && !awaitsConfirmation(task)) {
      task.interruptedByRestore = true;
    }
  }
  reviewOpenTasks(state, at);
}

/** Of all that could still become a task. */
function unsettledTraces({ inbox, decisions, approvals, routines }: EmployeeState): Set<string> {
  const causes = [
    ...[...inbox.lanes.values()].flatMap(({ waiting }) => [...waiting.values()]),
    ...inbox.requests.values(),
    ...decisions.values(),
    ...[...approvals.pending].map(({ cause }) => cause),
    ...[...routines.all.values()].flatMap(({ run, asked }) =>
      run ? [run.cause, ...asked] : asked,
    ),
  ];
  return new Set(causes.map(({ traceId }) => traceId));
}
