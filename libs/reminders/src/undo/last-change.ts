import {
  conversationKey,
  DAY_MS,
  type Address,
  type EmployeeState,
  type Turn,
} from '@onduty/kernel';
import type { Change } from '../state.js';

export const UNDO_WITHIN_MS = DAY_MS;

/** Each conversation has its own, so that an undo never names what its readers could not see. */
export function changeKey(address: Address, person: string): string {
  return JSON.stringify([conversationKey(address), address.group, person]);
}

export function lastChangeOf(
  { commitments }: EmployeeState,
  { address, speaker }: Pick<Turn, 'address' | 'speaker'>,
  now: number,
): Change | undefined {
  const change = commitments.changes.get(changeKey(address, speaker.person));
  return change && now - change.at <= UNDO_WITHIN_MS ? change : undefined;
}

export function canBeUndone({ items, zone }: Change): boolean {
  return items.size > 0 || zone !== undefined;
}
