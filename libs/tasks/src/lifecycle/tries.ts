import type { WorkResult } from '../contract.js';
import { isOverspent, type Task } from '../state.js';

const MAX_TRIES = 3;

/** The results of the attempts at the work itself that failed. */
export function failuresOf({ attempts }: Task): WorkResult[] {
  return attempts.flatMap(({ rollback, result }) =>
    !rollback && result?.status === 'failed' ? result : [],
  );
}

/** For a task whose last attempt has failed. */
export function mayRetry(task: Task): boolean {
  const { writes, attempt } = task;
  // A person's "no" is an answer, and another employee has had its own tries.
  if (writes || attempt?.pool === undefined || isOverspent(attempt)) return false;
  return attempt.result?.retryable !== false && failuresOf(task).length < MAX_TRIES;
}

/** The last word on the work itself, as against its rollback. */
export function workResultOf({ attempts }: Task): WorkResult | undefined {
  return attempts.findLast(({ rollback, result }) => !rollback && result)?.result;
}
