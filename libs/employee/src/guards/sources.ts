import type { Address, RuleContext } from '@onduty/kernel';
import { isSamePerson } from '@onduty/people';

/** The conversation that one of the person's own commitments or tasks came from. */
export function sourceOf(
  { state, authority }: RuleContext,
  id: string | undefined,
): Address | undefined {
  if (id === undefined) return undefined;
  const commitment = state.commitments.all.get(id);
  const asker = commitment
    ? (commitment.requester ?? { recipient: commitment.owner, address: commitment.address })
    : state.tasks.all.get(id)?.requester;
  const theirs = asker && isSamePerson(state.config, authority.person, asker.recipient.person);
  return theirs ? asker.address : undefined;
}
