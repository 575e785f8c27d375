import { encodeEvents, reasonOf, type Encoded, type Writer } from '@onduty/events';
import type { Chore, Move } from '@onduty/state';

/** A move that is known to be storable. */
export interface Planned<Effect> extends Move<Effect> {
  encoded: Encoded;
}

export function plan<Effect>(move: Move<Effect>, writer: Writer): Planned<Effect> {
  return { ...move, encoded: encodeEvents(move.events, writer) };
}

/** Attends to a chore, or sets it aside. Throws if it can do neither. */
export function planChore<Effect>(
  chore: Chore<Effect>,
  writer: Writer,
  onSetAside: (error: unknown, move: Move<Effect>) => void,
): Planned<Effect> {
  try {
    return plan(chore.attend(), writer);
  } catch (error) {
    if (!chore.setAside) throw error;
    const move = chore.setAside(shortReason(error));
    onSetAside(error, move);
    return plan(move, writer);
  }
}

export function shortReason(error: unknown): string {
  return reasonOf(error).slice(0, 1000).toWellFormed();
}
