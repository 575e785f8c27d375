import {
  addSpend,
  NO_SPEND,
  type Budget,
  type Employee,
  type Limit,
  type Spend,
} from '@onduty/kernel';
import { PACED_TURNS_A_DAY } from './pace.js';
import { dateOf, dayOf, type Reserved } from './state.js';

const STRANGERS_SHARE_OF_A_DAY = 0.2;
/** Of what all strangers have, so that one of them cannot silence the others. */
const ONE_STRANGERS_SHARE = 0.25;

export function fits(spend: Spend, { tokens = Infinity, money = Infinity }: Budget): boolean {
  return spend.tokens <= tokens && spend.money <= money;
}

/** All that is reserved. */
export interface Reservations {
  /** By the turns, tasks and runs that the state shows. */
  inState: () => Reserved[];
  /** By those of the commit that is being planned. */
  reserved: Spend;
  /** The part of that which is for strangers. */
  forStrangers?: Spend;
}

export function addReservation(reservations: Reservations, { reserved, stranger }: Reserved): void {
  reservations.reserved = addSpend(reservations.reserved, reserved);
  if (stranger !== undefined)
    reservations.forStrangers = addSpend(reservations.forStrangers ?? NO_SPEND, reserved);
}

/** One of the budgets of a day. */
export interface Quota {
  limit: Limit;
  budget: Budget;
  spent: Spend;
  reserved: Spend;
}

/** The day's budget and, for a stranger, the part of it that strangers share. */
export function quotasFor(
  state: Employee,
  reservations: Reservations,
  now: number,
  stranger?: string,
): Quota[] {
  const { usage, config } = state;
  const today = dayOf(usage, dateOf(state, now));
  const open = reservations.inState();
  const sum = (some: Reserved[], more: Spend) =>
    some.map(({ reserved }) => reserved).reduce(addSpend, more);
  const day: Quota = {
    limit: 'day_budget',
    budget: config.budgets.day,
    spent: today.spent,
    reserved: sum(open, reservations.reserved),
  };
  if (stranger === undefined) return [day];

  const theirs = open.filter((one) => one.stranger !== undefined);
  const strangers: Quota = {
    limit: 'strangers_budget',
    budget: strangersBudget(state),
    spent: today.strangers.spent,
    reserved: sum(theirs, reservations.forStrangers ?? NO_SPEND),
  };
  return [day, strangers];
}

function strangersBudget({ config: { budgets } }: Employee): Budget {
  const { tokens, money } = shareOf(budgets.day, STRANGERS_SHARE_OF_A_DAY);
  return { tokens: budgets.strangers?.tokens ?? tokens, money: budgets.strangers?.money ?? money };
}

function shareOf({ tokens, money }: Budget, share: number): Budget {
  return { tokens: tokens && tokens * share, money: money && money * share };
}

/** Judged by what they have spent, so that even under a small budget each gets a first turn. */
export function hasHadShare(state: Employee, now: number, stranger: string | undefined): boolean {
  if (stranger === undefined) return false;
  const spent = dayOf(state.usage, dateOf(state, now)).strangers.spentBy.get(stranger);
  return !fits(spent ?? NO_SPEND, shareOf(strangersBudget(state), ONE_STRANGERS_SHARE));
}

export type Reservation =
  | { kind: 'granted'; reserved: Spend }
  /** It will fit once the turns under way have given back what they did not use. */
  | { kind: 'wait' }
  | { kind: 'refused'; limit: Limit };

export interface Need {
  /** The most that the first call can cost. */
  least: Spend;
  /** With every call that may follow it. */
  most: Spend;
  /** Whom it is for, if they are a stranger. */
  stranger?: string;
  /** Nobody is waiting for it. */
  paced?: boolean;
}

export function reserve(
  state: Employee,
  need: Need,
  reservations: Reservations,
  now: number,
): Reservation {
  const { least, most, stranger, paced } = need;
  const { turn } = state.config.budgets;
  if (!fits(least, turn)) return { kind: 'refused', limit: 'turn_budget' };
  const quotas = quotasFor(state, reservations, now, stranger);
  const exhausted = quotas.find(({ spent, budget }) => !fits(addSpend(spent, least), budget));
  if (exhausted) return { kind: 'refused', limit: exhausted.limit };
  const { pacedTurns } = dayOf(state.usage, dateOf(state, now)).strangers;
  const isOverPace =
    stranger !== undefined && paced && pacedTurns >= STRANGERS_SHARE_OF_A_DAY * PACED_TURNS_A_DAY;
  if (isOverPace || hasHadShare(state, now, stranger))
    return { kind: 'refused', limit: 'strangers_budget' };

  const room = (unit: keyof Spend) =>
    Math.min(
      ...quotas.map(
        ({ budget, spent, reserved }) =>
          (budget[unit] ?? Infinity) - (spent[unit] + reserved[unit]),
      ),
    );
  const isTaken = ({ budget, spent, reserved }: Quota) =>
    !fits([spent, reserved, least].reduce(addSpend), budget);
  if (quotas.some(isTaken)) return { kind: 'wait' };
  // Further calls are reserved only from ample room, so that they keep no other turn waiting.
  const upTo = (unit: keyof Spend) =>
    Math.min(most[unit], turn[unit] ?? Infinity, Math.max(least[unit], room(unit) / 2));
  return {
    kind: 'granted',
    reserved: { tokens: Math.floor(upTo('tokens')), money: upTo('money') },
  };
}
