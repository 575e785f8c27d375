import { reservedIn, type Reservations } from '@onduty/budgets';
import {
  NO_SPEND,
  type Budget,
  type Employee,
  type EmployeeState,
  type Spend,
} from '@onduty/kernel';
import { reservedByTasks, type Task } from '@onduty/tasks';
import { reservedByRuns, runOf, type Routine } from './state.js';

/** Times the dearest of its latest runs. */
const HEADROOM = 4;

/** The policy's budget for a task, or its share of its run's where that is less. */
export function budgetOf(state: Employee, { cause }: Task): Budget {
  const { task: most } = state.config.budgets;
  const run = runOf(state.routines, cause.origin);
  if (!run || run.resumed || !('budget' in run.spec)) return most;

  const { tokens, money } = run.spec.budget;
  const shares = Object.keys(run.tasks).length;
  return {
    tokens: tokens ? Math.min(Math.ceil(tokens / shares), most.tokens ?? Infinity) : most.tokens,
    money: money ? Math.min(money / shares, most.money ?? Infinity) : most.money,
  };
}

/** Undefined until a run has cost anything. */
export function suggestedBudget({ costs }: Routine): Spend | undefined {
  if (costs.length === 0) return undefined;
  const dearest = (unit: keyof Spend) => HEADROOM * Math.max(...costs.map((cost) => cost[unit]));
  return { tokens: dearest('tokens'), money: Number(dearest('money').toPrecision(2)) };
}

/** Routines come last among the features that spend, so only they know of all that is reserved. */
export function reservationsOf({ routines, usage, tasks }: EmployeeState): Reservations {
  const inState = () => [
    { reserved: reservedByRuns(routines) },
    ...reservedIn(usage),
    ...reservedByTasks(tasks),
  ];
  return { inState, reserved: NO_SPEND };
}
