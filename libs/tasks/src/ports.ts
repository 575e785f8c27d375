import type { Reservations } from '@onduty/budgets';
import type { Budget, Employee, Origin } from '@onduty/kernel';
import type { Task } from './state.js';

declare module '@onduty/kernel' {
  interface RulePorts {
    /** The grant under which a routine's run may write. */
    grantOfRun(state: Employee, origin: Origin): string | undefined;
  }

  interface ActionPorts {
    /** Whether a task's result goes into a routine's brief. */
    isForBrief(state: Employee, origin: Origin): boolean;
    budgetOf(state: Employee, task: Task): Budget;
    reservationsOf(state: Employee): Reservations;
  }
}
