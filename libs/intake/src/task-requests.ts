import type { EmployeeConfig } from '@onduty/events';
import { executorsAllowed } from '@onduty/policy';
import { mentions } from '@onduty/speech';
import type { EmployeeState } from '@onduty/state';

/** For work that names no executor: the one whose keywords it has, or else the only one. */
export function chooseExecutor(config: EmployeeConfig, text: string): string | undefined {
  const allowed = executorsAllowed(config);
  const matching = allowed.filter(([, { keywords }]) =>
    keywords.some((keyword) => mentions(text, keyword)),
  );
  const [only, another] = matching.length > 0 ? matching : allowed;
  return another ? undefined : only?.[0];
}

/** Whether a request about a task is in the log, and has no verdict yet. */
export function isUndecided(
  { inbox, decisions }: EmployeeState,
  type: 'CREATE_TASK' | 'UPDATE_TASK',
  taskId: string,
): boolean {
  return [...inbox.requests.values(), ...decisions.values()].some(({ data }) =>
    data.actions.some((action) => action.type === type && action.taskId === taskId),
  );
}
