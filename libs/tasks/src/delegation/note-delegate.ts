import { entryOf, type EmployeeState } from '@onduty/kernel';
import type { Task } from '../state.js';

/** When an attempt is offered, and when the policy changes while one is live. */
export function noteDelegate({ config }: EmployeeState, task: Task): void {
  const runner = config && entryOf(config.executors, task.executor ?? '')?.runner;
  if (runner?.kind !== 'employee' || task.delegates?.includes(runner.employee)) return;
  task.delegates = [...(task.delegates ?? []), runner.employee];
}
