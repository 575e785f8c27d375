import type { Employee } from '@onduty/kernel';
import { nextLocalTime } from '@onduty/time';
import { dateOf, dayOf } from './state.js';

const PACED_TURN_GAP_MS = 3 * 60_000;
export const PACED_TURNS_A_DAY = 48;

export function pacedGapEnds({ usage }: Employee): number {
  return usage.lastPacedAt + PACED_TURN_GAP_MS;
}

/** When a model may next be called for a turn that nobody is waiting for. */
export function nextPacedTurn(state: Employee): number {
  const { today, lastPacedAt } = state.usage;
  const afterGap = pacedGapEnds(state);
  if (today.pacedTurns < PACED_TURNS_A_DAY) return afterGap;
  return Math.max(afterGap, nextLocalTime(lastPacedAt, 0, state.config.timezone));
}

/** Whether a paced turn that starts now is the last of its day. */
export function isLastPacedTurn(state: Employee, now: number): boolean {
  return dayOf(state.usage, dateOf(state, now)).pacedTurns + 1 >= PACED_TURNS_A_DAY;
}
