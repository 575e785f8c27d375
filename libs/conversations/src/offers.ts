import type { Decision } from '@onduty/kernel';

/** A question for a yes ends with the person's own next turn, or with another such question. */
export function replacesOffer({ origin, data: { turn } }: Decision): boolean {
  return turn?.offer !== undefined || (origin.kind === 'person' && turn?.review === undefined);
}
