import { isStoodDown, soonest, type EmployeeState } from '@onduty/kernel';
import { routinesDueAt } from './checks/routines.js';
import { workDueAt } from './checks/stages.js';

/**
 * From when a round must look at an employee, if its state stays as it is. A round leaves out the
 * others, so whatever a check can find must be listed here.
 */
export function attentionAt(state: EmployeeState): number | undefined {
  const { halted, incidents, tasks, outbox } = state;
  if (halted || incidents.open.size > 0) return 0;
  if (isStoodDown(state)) return undefined;
  if (tasks.live.size + outbox.messages.size + outbox.givenUp.size > 0) return 0;
  return soonest(workDueAt(state), routinesDueAt(state));
}
