import { addSpend, DAY_MS, NO_SPEND, type Budget, type Employee, type Spend } from '@onduty/kernel';
import { spentBy, type Task, type Tasks } from '../state.js';
import { endOf, stepsOf } from './steps.js';

const MAX_ROUNDS = 3;
const UNITS = ['tokens', 'money'] as const;

/** The latest of its steps' deadlines. A step that is added gets no later one. */
export function deadlineOf(tasks: Tasks, request: Task): number {
  const deadlines = stepsOf(tasks, request).flatMap(({ deadline }) => deadline ?? []);
  return deadlines.length > 0 ? Math.max(...deadlines) : request.createdAt + DAY_MS;
}

/** A request has `budgets.task` for each step that was first planned, and its turns are paid from that. */
export function budgetLeft({ config, tasks }: Employee, request: Task): Budget {
  const steps = stepsOf(tasks, request);
  const planned = steps.filter(({ budget }) => budget === undefined).length;
  const spent = steps.map(spentBy).reduce(addSpend, request.reviews?.spent ?? NO_SPEND);
  return mapBudget(config.budgets.task, (each, unit) => each * planned - spent[unit]);
}

/** For each of `count` new steps: a share of what the steps that have not ended cannot still spend. */
export function budgetOfAdded(state: Employee, request: Task, count: number): Budget {
  const { task: most } = state.config.budgets;
  const open = stepsOf(state.tasks, request).filter((step) => !endOf(step));
  return mapBudget(budgetLeft(state, request), (left, unit) => {
    const promised = open
      .map((step) => Math.max(0, ((step.budget ?? most)[unit] ?? 0) - spentBy(step)[unit]))
      .reduce((sum, one) => sum + one, 0);
    return Math.min((left - promised) / count, most[unit] ?? Infinity);
  });
}

/** How often its plan may still be changed, or its requester be asked. */
export function roundsLeft({ tasks }: Employee, request: Task, now: number): number {
  return now < deadlineOf(tasks, request) ? MAX_ROUNDS - (request.reviews?.rounds ?? 0) : 0;
}

function mapBudget(budget: Budget, change: (amount: number, unit: keyof Spend) => number): Budget {
  const changed: Budget = {};
  for (const unit of UNITS) {
    const amount = budget[unit];
    if (amount === undefined) continue;
    const exact = Math.max(0, change(amount, unit));
    changed[unit] = unit === 'tokens' ? Math.floor(exact) : exact;
  }
  return changed;
}
