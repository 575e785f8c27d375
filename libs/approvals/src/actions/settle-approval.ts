import { messages } from '../messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import {
  allow,
  ApprovalAnswer,
  following,
  freeText,
  id,
  isSameConversation,
  mustGet,
  recipientName,
  refuse,
  underTrace,
  localeOf,
  type ActionDefinition,
  type RuleContext,
  type ActionResult,
  type Decision,
  type Ruling,
  type ActionContext,
} from '@onduty/kernel';
import { z } from 'zod';
import { endApproval } from '../endings.js';
import { isRepeatable } from '../events.js';
import type { Approval } from '../state.js';

const SettleApproval = z.object({
  type: z.literal('SETTLE_APPROVAL'),
  approvalId: id,
  answer: ApprovalAnswer,
  comment: freeText.optional(),
  forTask: z.literal(true).optional(),
});
type SettleApproval = z.infer<typeof SettleApproval>;

export const settleApproval: ActionDefinition<SettleApproval> = {
  schema: SettleApproval,
  intention: (language, { answer }) => messages[language].intentions[answer](),
  onlyFrom: 'command',
  isHarmless: (_, { answer }) => answer !== 'approved',
  confirmation: ({ state, locale }, { approvalId }) => [
    messages[locale.language].toApprove({ code: state.approvals.all.get(approvalId)?.code ?? '' }),
  ],
  authorize,
  execute,
};

function authorize({ state, authority, now }: RuleContext, action: SettleApproval): Ruling {
  const approval = state.approvals.all.get(action.approvalId);
  if (!approval) return refuse('unknown-approval');
  if (!approval.approvers.some((person) => person === authority.person)) {
    return refuse({ rule: 'not-an-approver', mayAsk: approval.approvers });
  }
  // By the clock too, since its timer may be behind.
  const late = approval.status === 'pending' && now >= Date.parse(approval.expiresAt);
  if (late || approval.status === 'expired') return refuse('approval-expired');
  return approval.status === 'pending' ? allow('approver') : refuse('approval-settled');
}

/** What was approved happens in the commit that settles the approval, and so exactly once. */
function execute(
  context: ActionContext,
  { approvalId, answer, comment, forTask }: SettleApproval,
  decision?: Decision,
): ActionResult {
  const { state, locale, party } = context;
  const approval = mustGet(state.approvals.all, approvalId, 'approval');
  const { facts, announce } = endApproval(underTrace(context, approval.cause), approval, {
    status: answer,
    by: context.actor,
    comment,
    forTask: isRepeatable(approval.subject) ? forTask : undefined,
  });
  const asked = contextOfRequest(context, approval);
  const done =
    answer === 'approved'
      ? context.ports.carryOutApproved(asked, approval.subject)
      : { facts: [], lines: [] };

  const { requester } = approval;
  if (requester && decision?.data.turn && isSameConversation(requester.address, party.address)) {
    return { facts: [...facts, ...done.facts], lines: [announce(locale), ...done.lines] };
  }
  // A group that did not hear the request does not hear what it was.
  const lines = party.address.group
    ? [
        messages[locale.language].ended[answer]({
          code: approval.code,
          what: '',
          by: recipientName(party.recipient),
        }),
      ]
    : [announce(locale), ...(requester ? [] : done.lines)];
  if (!requester) return { facts: [...facts, ...done.facts], lines };
  const notice = tell(asked, requester, AWAITED_NOTICE, (locale) =>
    [announce(locale), ...done.lines].join('\n'),
  );
  return { facts: [...facts, ...done.facts, notice], lines };
}

/** It goes on under the trace of the request, and with the authority of whoever approved it. */
function contextOfRequest(
  context: ActionContext,
  { id, cause, requester }: Approval,
): ActionContext {
  const { tick, actor = '' } = context;
  const party = requester ?? context.party;
  return {
    ...context,
    emit: following({ ...cause, origin: { kind: 'person', person: actor } }, tick),
    party,
    locale: localeOf(party.recipient, tick.now),
    approvalId: id,
  };
}
