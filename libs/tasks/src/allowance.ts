import {
  hasHadShare,
  quotasFor,
  type Reservations,
  type Quota,
  type Reservation,
} from '@onduty/budgets';
import type { Budget, Employee, Spend } from '@onduty/kernel';
import { spentBy, type Task } from './state.js';

/** The rest is kept for talking, however much work there is. */
const TASKS_SHARE_OF_A_DAY = 0.9;
const UNITS = ['tokens', 'money'] as const;

interface AttemptNeed {
  task: Task;
  budget: Budget;
  callsModel: boolean;
  stranger?: string;
}

export type Allowance =
  | { kind: 'granted'; allowance: Budget; reserved: Spend }
  | Exclude<Reservation, { kind: 'granted' }>;

/**
 * What an attempt may spend: what is left of its task's budget, as far as the day has room. It is
 * reserved for an executor that is known to call a model; any other is only metered.
 */
export function allowanceFor(
  state: Employee,
  { task, budget, callsModel, stranger }: AttemptNeed,
  reservations: Reservations,
  now: number,
): Allowance {
  const quotas = quotasFor(state, reservations, now, stranger);
  const allowance: Budget = {};
  const reserved = { tokens: 0, money: 0 };
  if (callsModel && hasHadShare(state, now, stranger))
    return { kind: 'refused', limit: 'strangers_budget' };

  for (const unit of UNITS) {
    const ofTask = (budget[unit] ?? Infinity) - spentBy(task)[unit];
    const leftIn = (quota: Quota) => {
      const exact = TASKS_SHARE_OF_A_DAY * (quota.budget[unit] ?? Infinity) - quota.spent[unit];
      return unit === 'tokens' ? Math.floor(exact) : exact;
    };
    const left = Math.min(ofTask, ...quotas.map(leftIn));
    if (left === Infinity) continue;
    if (ofTask <= 0) return { kind: 'refused', limit: 'task_budget' };
    allowance[unit] = Math.max(left, 0);
    // A program that has never reported a spend may well have none.
    if (!callsModel) continue;
    const exhausted = quotas.find((quota) => leftIn(quota) <= 0);
    if (exhausted) return { kind: 'refused', limit: exhausted.limit };
    if (quotas.some((quota) => left > leftIn(quota) - quota.reserved[unit]))
      return { kind: 'wait' };
    reserved[unit] = left;
  }
  return { kind: 'granted', allowance, reserved };
}
