import { addSpend, type Budget, type Limit, type Spend } from '@onduty/events';
import { dayOf, reservedIn, type Employee } from '@onduty/state';
import { localTime, nextLocalTime } from '@onduty/time';

const PACED_TURN_GAP_MS = 3 * 60_000;
const PACED_TURNS_A_DAY = 48;

export function dateOf({ config }: Employee, now: number): string {
  return localTime(now, config.timezone).date;
}

export function fits(spend: Spend, { tokens = Infinity, money = Infinity }: Budget): boolean {
  return spend.tokens <= tokens && spend.money <= money;
}

export type Reservation =
  | { kind: 'granted'; reserved: Spend }
  /** It will fit once the turns under way have given back what they did not use. */
  | { kind: 'wait' }
  | { kind: 'refused'; limit: Limit };

export interface Need {
  /** The most that the first call can cost. */
  least: Spend;
  /** With a second try as well. */
  most: Spend;
}

/** `alsoReserved` is what turns that start in the same commit have taken. */
export function reserve(
  state: Employee,
  need: Need,
  alsoReserved: Spend,
  now: number,
): Reservation {
  const { turn, day } = state.config.budgets;
  const { spent } = dayOf(state.thinking, dateOf(state, now));
  if (!fits(need.least, turn)) return { kind: 'refused', limit: 'turn_budget' };
  if (!fits(addSpend(spent, need.least), day)) return { kind: 'refused', limit: 'day_budget' };

  const taken = [spent, reservedIn(state.thinking), alsoReserved].reduce(addSpend);
  if (!fits(addSpend(taken, need.least), day)) return { kind: 'wait' };
  const upTo = (unit: keyof Spend) =>
    Math.min(need.most[unit], turn[unit] ?? Infinity, (day[unit] ?? Infinity) - taken[unit]);
  return { kind: 'granted', reserved: { tokens: upTo('tokens'), money: upTo('money') } };
}

/** When a model may next be called for a turn that nobody is waiting for. */
export function nextPacedTurn(state: Employee): number {
  const { today, lastPacedAt } = state.thinking;
  const afterGap = lastPacedAt + PACED_TURN_GAP_MS;
  if (today.pacedTurns < PACED_TURNS_A_DAY) return afterGap;
  return Math.max(afterGap, nextLocalTime(lastPacedAt, 0, state.config.timezone));
}

/** Whether a paced turn that starts now is the last of its day. */
export function isLastPacedTurn(state: Employee, now: number): boolean {
  return dayOf(state.thinking, dateOf(state, now)).pacedTurns + 1 >= PACED_TURNS_A_DAY;
}
