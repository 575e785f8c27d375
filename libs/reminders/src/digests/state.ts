import type { Employee } from '@onduty/kernel';
import type { Commitment } from '../state.js';

/** The questions of a digest that have not ended. */
export function relaysOf({ commitments }: Employee, { asked = [] }: Commitment): Commitment[] {
  return asked.flatMap(({ relayId = '' }) => commitments.all.get(relayId) ?? []);
}

/** The digest for which a relay asks, until that has gone out. */
export function digestAwaiting(
  { commitments }: Employee,
  { digestId = '' }: Commitment,
): Commitment | undefined {
  const digest = commitments.all.get(digestId);
  return digest?.status === 'pending' ? digest : undefined;
}
