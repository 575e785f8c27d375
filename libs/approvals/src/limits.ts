import type { RuleContext } from '@onduty/kernel';
import { isStranger, strangerIn } from '@onduty/people';

const MAX_PENDING_APPROVALS = { member: 20, stranger: 5, allStrangers: 50 };

export function roomForApprovals({ state, decision, authority }: RuleContext): number {
  const person = decision.data.turn?.speaker.person ?? authority.person;
  const pending = [...state.approvals.pending];
  const own = pending.filter(({ requester }) => requester?.recipient.person === person).length;
  if (!isStranger(state.config, authority.person)) return MAX_PENDING_APPROVALS.member - own;
  const ofStrangers = pending.filter(
    ({ requester }) => requester && strangerIn(state.config, requester),
  );
  return Math.min(
    MAX_PENDING_APPROVALS.stranger - own,
    MAX_PENDING_APPROVALS.allStrangers - ofStrangers.length,
  );
}
