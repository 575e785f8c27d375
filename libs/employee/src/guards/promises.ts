import type { Grounds } from '@onduty/delivery';
import { isSameConversation, type RuleContext, type RefusalRule } from '@onduty/kernel';
import { promisesToReturn } from '@onduty/language';
import { commitmentsOf, partiesTo } from '@onduty/reminders';
import { definitionOf } from '../action-table.js';
import { isUnproven } from './claims.js';

/** The model's own word for what a message does is believed only when it is against the message. */
export function dishonestyIn(
  context: RuleContext,
  text: string,
  grounds: Grounds,
): RefusalRule | undefined {
  const { promises, cites } = grounds;
  if ((promises || promisesToReturn(text)) && !isBacked(context, cites)) return 'empty-promise';
  return isUnproven(context, text, grounds) ? 'unproven-claim' : undefined;
}

/** Whether something will bring the employee back: made now, named, or open in this conversation. */
function isBacked({ state, decision, authority }: RuleContext, cites: string | undefined): boolean {
  const { actions, turn } = decision.data;
  if (actions.some((action) => definitionOf(action).followsUp?.(action))) return true;
  const { person } = authority;
  if (!turn || person === undefined) return false;

  const spent = actions.flatMap((action) => {
    if (action.type === 'FOLLOW_UP') return state.timers.all.get(action.timerId)?.subjectId ?? [];
    return action.type === 'UPDATE_COMMITMENT' ? action.commitmentId : [];
  });
  const owed = commitmentsOf(state.commitments, [person]).some((commitment) => {
    if (commitment.status !== 'pending' || spent.includes(commitment.id)) return false;
    const own =
      commitment.kind === 'promise' && isSameConversation(commitment.address, turn.address);
    return cites === undefined
      ? own
      : cites === commitment.id && partiesTo(commitment).includes(person);
  });
  const working = [...state.tasks.open].some(({ taskId, requester }) =>
    cites === undefined ? isSameConversation(requester.address, turn.address) : cites === taskId,
  );
  const waiting = [...state.approvals.pending].some(
    ({ requester }) => requester && isSameConversation(requester.address, turn.address),
  );
  return owed || working || waiting;
}
