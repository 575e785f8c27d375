import { endApproval } from '@onduty/approvals';
import { tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  actionContextOf,
  entryOf,
  type ActionContext,
  type CoordinatorContext,
  type Employee,
  type Executor,
  type Language,
  type Locale,
  type LogEvent,
} from '@onduty/kernel';
import type { WorkResult } from '../contract.js';
import type { TaskStatus } from '../events.js';
import { messages } from '../messages/index.js';
import type { Task } from '../state.js';

/** What follows from a task keeps its trace and its origin, and is worded for whoever asked. */
export function contextOfTask(step: CoordinatorContext, task: Task): ActionContext {
  return { ...actionContextOf(step, task.cause, task.requester), actor: undefined };
}

export function executorOf({ config }: Employee, task: Task): Executor | undefined {
  return entryOf(config.executors, task.executor ?? '');
}

export function rootOf({ tasks }: Employee, task: Task): Task {
  return tasks.all.get(task.parentId ?? task.taskId) ?? task;
}

export type Move = keyof (typeof messages)[Language]['moves'];

/** Why a task has moved, and what comes next. `subject` is what the reason names or quotes. */
export function describeMove(move: Move, { language }: Locale, subject = '') {
  const { reason, nextStep } = messages[language].moves[move];
  return { reason: reason({ subject }), nextStep: nextStep() };
}

export function moveTask(
  { state, emit, locale }: ActionContext,
  task: Task,
  status: TaskStatus,
  move: Move,
  subject = '',
): LogEvent {
  const withExecutor =
    status === 'dispatched' || status === 'supervising' || status === 'completed';
  const withPerson = status === 'blocked' || status === 'need_confirmation';
  const agent = withPerson
    ? task.requester.recipient.person
    : withExecutor
      ? task.executor
      : undefined;
  const step = describeMove(move, locale, subject);
  return emit('task.moved', { taskId: task.taskId, status, agent: agent ?? state.id, ...step });
}

/** A result that the coordinator itself gives an attempt. */
export function resultOf(status: WorkResult['status'], summary: string): WorkResult {
  return { status, summary, artifacts: [], risks: [], findings: [] };
}

/** Ends the attempt under way, if there is one, and stops chasing whoever was asked to do it. */
export function endAttempt(
  { state, emit }: ActionContext,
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
export function finishTask(
  context: ActionContext,
  task: Task,
  status: 'completed' | 'failed' | 'cancelled',
  reason: string,
): LogEvent[] {
  const approval =
    task.approval?.status === 'pending'
      ? context.state.approvals.all.get(task.approval.id)
      : undefined;
  return [
    ...endAttempt(context, task),
    ...(approval ? endApproval(context, approval, { status: 'void' }).facts : []),
    moveTask(context, task, status, 'ended', reason),
  ];
}

/** Asks the person who wanted the task. Its worker never does. */
export function askRequester(
  context: ActionContext,
  task: Task,
  say: (locale: Locale) => string,
): LogEvent {
  const manner = { kind: 'question', pace: 'awaited', taskId: task.taskId } as const;
  return tell(context, task.requester, manner, say);
}
