import {
  entryOf,
  type Executor,
  type LogEvent,
  type Moment,
  type TaskStatus,
  type WorkResult,
} from '@onduty/events';
import type { Employee, Task } from '@onduty/state';
import { endApproval } from '../facts/approvals.js';
import { sceneOf, tell, undelivered, withdraw, type Scene } from '../scene.js';
import type { Step } from '../words/task-phrases.js';
import type { Words } from '../words/words.js';

/** What follows from a task keeps its trace and its origin, and is worded for whoever asked. */
export function sceneOfTask(state: Employee, task: Task, moment: Moment): Scene {
  return { ...sceneOf(state, task.cause, task.requester, moment), actor: undefined };
}

export function executorOf({ config }: Employee, task: Task): Executor | undefined {
  return entryOf(config.executors, task.executor ?? '');
}

export function rootOf({ tasks }: Employee, task: Task): Task {
  return tasks.all.get(task.parentId ?? task.taskId) ?? task;
}

export function move({ state, emit }: Scene, task: Task, status: TaskStatus, step: Step): LogEvent {
  const withExecutor =
    status === 'dispatched' || status === 'supervising' || status === 'completed';
  const withPerson = status === 'blocked' || status === 'need_confirmation';
  const agent = withPerson
    ? task.requester.recipient.person
    : withExecutor
      ? task.executor
      : undefined;
  return emit('task.moved', { taskId: task.taskId, status, agent: agent ?? state.id, ...step });
}

/** A result that the coordinator itself gives an attempt. */
export function resultOf(status: WorkResult['status'], summary: string): WorkResult {
  return { status, summary, artifacts: [], risks: [], findings: [] };
}

/** Ends the attempt under way, if there is one, and stops chasing whoever was asked to do it. */
export function endAttempt(
  { state, emit }: Scene,
  { taskId, attempt }: Task,
  result?: WorkResult,
): LogEvent[] {
  if (!attempt || attempt.phase === 'ended') return [];
  const ended = emit('attempt.ended', { taskId, attempt: attempt.number, result });
  const asking = state.commitments.all.get(attempt.commitmentId ?? '');
  if (!asking) return [ended];
  return [
    ended,
    ...withdraw(emit, undelivered(state, asking)),
    emit('commitment.cancelled', { commitmentId: asking.id }),
  ];
}

/** Ends a task, with whatever it is waiting for. */
export function finish(
  scene: Scene,
  task: Task,
  status: 'completed' | 'failed' | 'cancelled',
  reason: string,
): LogEvent[] {
  const approval =
    task.approval?.status === 'pending'
      ? scene.state.approvals.all.get(task.approval.id)
      : undefined;
  return [
    ...endAttempt(scene, task),
    ...(approval ? endApproval(scene, approval, { status: 'void' }).facts : []),
    move(scene, task, status, scene.words.moves.ended(reason)),
  ];
}

/** Asks the person who wanted the task. Its worker never does. */
export function ask(scene: Scene, task: Task, say: (words: Words) => string): LogEvent {
  return tell(scene, task.requester, { kind: 'question', pace: 'awaited' }, say);
}
