import { hasEnded, type TaskStatus } from '../events.js';
import { mayRetry } from '../lifecycle/tries.js';
import { needsRollback, tasksNamed, type Task, type Tasks } from '../state.js';

/** The work that a request is made of: its subtasks, or itself. */
export function stepsOf(tasks: Tasks, request: Task): Task[] {
  return request.executor === undefined ? tasksNamed(tasks, request.childIds) : [request];
}

/** How a step has ended. A lone task has its last result before that, since its review may add work. */
export function endOf(step: Task): TaskStatus | undefined {
  const { status, attempt, parentId } = step;
  if (hasEnded(status)) return status;
  if (parentId !== undefined || status !== 'supervising' || !attempt?.result) return undefined;

  const { rollback, result } = attempt;
  if (result.status === 'completed') return rollback ? 'rolled_back' : 'completed';
  const goesOn = result.status !== 'failed' || needsRollback(step) || mayRetry(step);
  return rollback || !goesOn ? 'failed' : undefined;
}

export function hasFailed(step: Task): boolean {
  const end = endOf(step);
  return end === 'failed' || end === 'rolled_back';
}

export function isUnstarted({ status, attempts }: Task): boolean {
  return status === 'planned' && attempts.length === 0;
}

export function endedIdsOf(steps: Task[]): string[] {
  return steps.filter(endOf).map(({ taskId }) => taskId);
}

/** Those that can still come to something, given the ones that have `ended` and are `stopped`. */
export function stepsAhead(steps: Task[], ended: string[], stopped: string[] = []): Task[] {
  const isCompleted = (step: Task) => ended.includes(step.taskId) && endOf(step) === 'completed';
  const completed = steps.filter(isCompleted);
  let ahead = steps.filter(({ taskId }) => !ended.includes(taskId) && !stopped.includes(taskId));
  for (;;) {
    const possible = new Set([...completed, ...ahead].map(({ taskId }) => taskId));
    const left = ahead.filter(({ dependsOn }) => dependsOn.every((id) => possible.has(id)));
    if (left.length === ahead.length) return left;
    ahead = left;
  }
}

/** A step that another has taken the place of no longer counts for or against its request. */
export function standingAmong(steps: Task[]): Task[] {
  const replaced = new Set(steps.map(({ replaces }) => replaces));
  return steps.filter(({ taskId }) => !replaced.has(taskId));
}

export function hasSucceeded(tasks: Tasks, request: Task): boolean {
  return standingAmong(stepsOf(tasks, request)).every((step) => endOf(step) === 'completed');
}

/** Stopping it cuts off no write. */
export function canBeStopped(step: Task): boolean {
  return !endOf(step) && !(step.writes && step.attempts.some(({ startedAt }) => startedAt > 0));
}
