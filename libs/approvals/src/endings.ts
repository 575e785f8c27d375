import { messages } from './messages/index.js';
import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { undelivered, withdraw } from '@onduty/delivery';
import type {
  Employee,
  EventOf,
  LogEvent,
  Party,
  ActionContext,
  Timer,
  Locale,
} from '@onduty/kernel';
import { nameOf as listedName } from '@onduty/people';
import type { ApprovalEnd } from './events.js';
import { approverParties, askApprovers, titleOf } from './requests.js';
import type { Approval } from './state.js';

export function followUpApproval(
  context: ActionContext,
  approval: Approval,
  timer: Timer,
): LogEvent[] {
  if (timer.purpose === 'approval_expiry') {
    const { facts, announce } = endApproval(context, approval, { status: 'expired' });
    const audience = concernedBy(context.state, approval);
    return [...facts, ...audience.map((party) => tell(context, party, AWAITED_NOTICE, announce))];
  }
  // After an outage the expiry may be due as well, and the request itself may not be out yet.
  const pointless =
    context.tick.now >= Date.parse(approval.expiresAt) ||
    undelivered(context.state, approval).length > 0;
  return pointless
    ? []
    : askApprovers(context, approval.id, approval, ({ language }) => [messages[language].nudge()]);
}

export interface Ending {
  settled: EventOf<'approval.settled'>;
  facts: LogEvent[];
  announce: (locale: Locale) => string;
}

export function endApproval(
  context: ActionContext,
  approval: Approval,
  end: { status: ApprovalEnd; by?: string; comment?: string; forTask?: true },
): Ending {
  const { state, emit } = context;
  const settled = emit('approval.settled', { approvalId: approval.id, ...end });
  const by = listedName(state.config, end.by ?? '');
  return {
    settled,
    facts: [...withdraw(emit, undelivered(state, approval)), settled],
    announce(locale) {
      const say = messages[locale.language];
      const line = (end.forTask ? say.approvedForTask : say.ended[end.status])({
        code: approval.code,
        what: titleOf(context, approval, locale),
        by,
      });
      return end.comment ? `${line}\n${say.comment({ words: end.comment })}` : line;
    },
  };
}

/** `stillHere` says who is left to be told. They hear that the policy changed, unless `words` say why. */
export function voidApprovals(
  context: ActionContext,
  approvals: Approval[],
  stillHere: (party: Party) => boolean,
  words?: Ending['announce'],
) {
  return approvals.flatMap((approval) => {
    const { facts, announce } = endApproval(context, approval, { status: 'void' });
    const audience = [
      ...concernedBy(context.state, approval),
      ...stillDeciding(context, approval),
    ].filter(stillHere);
    const notices = audience.map((party) =>
      tell(context, party, AWAITED_NOTICE, words ?? announce),
    );
    return [...facts, ...notices];
  });
}

/** The approvers who have a person's request in hand, but for one who was warned and went ahead. */
function stillDeciding({ state, actor, approvalId }: ActionContext, approval: Approval): Party[] {
  const { requester, told } = approval;
  if (!requester) return [];
  return approverParties(state, approval).filter(
    ({ recipient: { person } }) =>
      told.has(person) &&
      person !== requester.recipient.person &&
      (approvalId === undefined || person !== actor),
  );
}

/** The administrator has no chat, so the approvers hear of the end of that one's requests. */
function concernedBy(state: Employee, approval: Approval): Party[] {
  return approval.requester ? [approval.requester] : approverParties(state, approval);
}
