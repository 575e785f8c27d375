import type { WorkResult } from '../contract.js';
import type { Task } from '../state.js';

export const MAX_TRIES = 3;

/** The results of the attempts at the work itself that failed. */
export function failuresOf({ attempts }: Task): WorkResult[] {
  return attempts.flatMap(({ rollback, result }) =>
    !rollback && result?.status === 'failed' ? result : [],
  );
}

/** The last word on the work itself, as against its rollback. */
export function workResultOf({ attempts }: Task): WorkResult | undefined {
  return attempts.findLast(({ rollback, result }) => !rollback && result)?.result;
}
