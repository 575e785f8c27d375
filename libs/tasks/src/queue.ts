import { schedule, soonest, type EmployeeState } from '@onduty/kernel';
import { hasEnded } from './events.js';
import { isHeldForReview, isUnderReview, reviewAttentionAt } from './review/schedule.js';
import {
  awaitedUntil,
  isOverspent,
  lostAt,
  needsRollback,
  NUDGE_AFTER_MS,
  tasksNamed,
  unstoppedOf,
  waitsUntil,
  yieldsToPause,
  type Task,
  type Tasks,
} from './state.js';

/** When the programs of these tasks have all stopped, or their workers been lost. */
function stoppedAt(family: Task[], now: number): number {
  return Math.max(now, ...family.flatMap(unstoppedOf).map(awaitedUntil));
}

export function rescheduleTask(tasks: Tasks, task: Task, paused: boolean, now: number): void {
  schedule(
    tasks.queue,
    task.taskId,
    tasks.open.has(task) ? attentionAt(tasks, task, paused, now) : undefined,
  );
}

/** What happens to one part of a request may matter to all the others. */
export function rescheduleFamily(
  { tasks, governance }: EmployeeState,
  task: Task,
  at: number,
): void {
  const request = tasks.all.get(task.parentId ?? task.taskId) ?? task;
  const family = [request, ...tasksNamed(tasks, request.childIds)];
  for (const member of family) rescheduleTask(tasks, member, governance.paused, at);
}

function attentionAt(tasks: Tasks, task: Task, paused: boolean, now: number): number | undefined {
  const { status, attempt, deadline } = task;
  const allEnded = (ids: string[]) =>
    tasksNamed(tasks, ids).every((other) => hasEnded(other.status));
  if (hasEnded(status)) return stoppedAt([task, ...tasksNamed(tasks, task.childIds)], now);
  if (isUnderReview(tasks, task)) return reviewAttentionAt(tasks, task, paused, now);
  if (task.executor === undefined) return allEnded(task.childIds) ? now : undefined;

  if (task.interruptedByRestore && task.approval?.status !== 'pending') return now;

  switch (status) {
    case 'dispatched':
    case 'supervising':
      if (!attempt || attempt.phase === 'ended' || (paused && yieldsToPause(task))) return now;
      if (attempt.phase === 'offered') return deadline;
      return isOverspent(attempt) ? now : lostAt(attempt);
    case 'blocked':
    case 'need_confirmation':
      if (task.approval) return task.approval.status === 'pending' ? undefined : now;
      return soonest(waitsUntil(task), task.nudged ? undefined : task.movedAt + NUDGE_AFTER_MS);
    default:
      if (!paused && allEnded(task.dependsOn) && !isHeldForReview(tasks, task))
        return stoppedAt([task], now);
      // Undoing is never too late.
      return needsRollback(task) ? undefined : deadline;
  }
}
