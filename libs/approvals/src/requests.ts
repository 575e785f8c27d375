import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { join } from '@onduty/i18n';
import {
  following,
  isSameConversation,
  newCode,
  proposedPolicy,
  setTimer,
  toInstant,
  type ActionContext,
  type ActionResult,
  type Employee,
  type Locale,
  type LogEvent,
  type Party,
  type Policy,
  type PolicyChange,
} from '@onduty/kernel';
import {
  attribution,
  directParty,
  isVisible,
  nameOf as listedName,
  strangerIn,
} from '@onduty/people';
import { shorten } from '@onduty/text';
import { describeInstant } from '@onduty/time';
import { FILE_EDIT, isRepeatable, type ApprovalRequest, type ApprovalSubject } from './events.js';
import { messages } from './messages/index.js';
import type { Approval } from './state.js';

export function requestApproval(
  context: ActionContext,
  subject: ApprovalSubject,
  { rule, approvers }: { rule: string; approvers: string[] },
  requester: Party | undefined,
): ActionResult {
  const { state, emit, tick, locale } = context;
  const { expiresMs } = state.config.approvals;
  const requested = emit('approval.requested', {
    code: newCode(context, (code) => state.approvals.byCode.has(code)),
    subject,
    rule,
    requester,
    approvers,
    policyVersion: state.governance.policyVersion,
    expiresAt: toInstant(tick.now + expiresMs),
  });
  const { id, data } = requested;
  const because = { ...context, emit: following(requested, tick) };
  const facts = [
    requested,
    setTimer(because.emit, id, 'approval_nudge', tick.now + expiresMs / 2),
    setTimer(because.emit, id, 'approval_expiry', tick.now + expiresMs),
    ...askApprovers(because, id, data, () => []),
    ...warnOfVoiding(because, data),
  ];

  const asksHere = approverParties(state, data).some(({ address }) =>
    isSameConversation(address, context.party.address),
  );
  const names = approvers.map((person) => listedName(state.config, person));
  return {
    facts,
    lines: asksHere
      ? []
      : [
          messages[locale.language].asked({
            code: data.code,
            approvers: join(names, 'or', locale.language),
            what: titleOf(context, data, locale),
          }),
        ],
  };
}

/** Someone with no direct conversation approves only their own preference, where they said it. */
export function approverParties(
  state: Employee,
  { approvers, requester }: ApprovalRequest,
): Party[] {
  return approvers.flatMap((person) => {
    const own = requester?.recipient.person === person ? requester : undefined;
    return (own && !own.address.group ? own : directParty(state, person)) ?? own ?? [];
  });
}

export function askApprovers(
  context: ActionContext,
  approvalId: string,
  request: ApprovalRequest,
  lead: (locale: Locale) => string[],
) {
  const { state } = context;
  const { code, subject, requester, expiresAt, rule } = request;
  const linesIn = (locale: Locale, party: Party) => {
    const details = context.ports.detailsOf(
      {
        state,
        requester: requester?.recipient.person,
        locale,
        isVisible: (scope) => isVisible({ ...context, party }, scope),
      },
      subject,
    );
    const say = messages[locale.language];
    if (rule === 'preference') return [say.proposal({ code, lines: details.join('\n') })];
    const asker = requester && attribution(state.config, requester.recipient, locale.language);
    const heading = say.heading({ code, requester: asker ?? say.administrator() });
    const voids = voidingLines(context, approvalId, request, locale);
    return [
      heading,
      ...details,
      ...voids,
      say.closing({ code, expires: describeInstant(Date.parse(expiresAt), locale) }),
      ...(isRepeatable(subject) ? [say.offerForTask({ code })] : []),
    ];
  };
  const isStrangers = requester !== undefined && strangerIn(state.config, requester) !== undefined;
  const mayAdd = ({ recipient }: Party) => isStrangers && recipient.person === state.config.manager;
  return approverParties(state, request).map((party) =>
    tell(context, party, { kind: 'approval', pace: 'awaited', approvalId }, (locale) =>
      [
        ...lead(locale),
        ...linesIn(locale, party),
        ...(mayAdd(party) ? [messages[locale.language].offerMembership({ code })] : []),
      ].join('\n'),
    ),
  );
}

/** What else would end if a change of policy were approved. */
function voidingLines(
  context: ActionContext,
  id: string,
  { subject, rule }: ApprovalRequest,
  locale: Locale,
) {
  if (subject.kind !== 'policy') return [];
  return (
    voidedBy(context, proposedPolicy(context.state, subject), id)
      // An earlier edit of the file gives way to this one as it is asked for.
      .filter((other) => rule !== FILE_EDIT || other.rule !== FILE_EDIT)
      .map((other) =>
        messages[locale.language].voids({
          code: other.code,
          what: titleForManager(context, other, locale),
        }),
      )
  );
}

/** The changes of policy that wait could not name this request, so their approvers hear of it now. */
function warnOfVoiding(context: ActionContext, request: ApprovalRequest): LogEvent[] {
  const { state } = context;
  return [...state.approvals.pending].flatMap((change) => {
    const { subject, rule, code } = change;
    if (subject.kind !== 'policy' || (rule === FILE_EDIT && request.rule === FILE_EDIT)) return [];
    if (!context.ports.isVoidUnder(state, proposedPolicy(state, subject), request)) return [];
    return approverParties(state, change).map((party) =>
      tell(context, party, AWAITED_NOTICE, (locale) =>
        messages[locale.language].wouldVoid({
          change: code,
          code: request.code,
          what: titleForManager(context, request, locale),
        }),
      ),
    );
  });
}

/** A request that was not sent to the manager stays out of their chat, but for its code. */
function titleForManager(context: ActionContext, request: ApprovalRequest, locale: Locale): string {
  return request.approvers.includes(context.state.config.manager)
    ? titleOf(context, request, locale)
    : '';
}

/** One short line by which to know an approval. */
export function titleOf(
  { state, ports }: ActionContext,
  request: ApprovalRequest,
  locale: Locale,
): string {
  const { subject, requester } = request;
  if (subject.kind === 'policy') return policyTitle(subject.changes, locale);
  const [first = ''] = ports.detailsOf(
    { state, requester: requester?.recipient.person, locale },
    subject,
  );
  return shorten(first);
}

/** The waiting approvals that a new policy would void, apart from the one that asks for it. */
export function voidedBy(
  { state, ports }: Pick<ActionContext, 'state' | 'ports'>,
  policy: Policy,
  ownId?: string,
): Approval[] {
  return [...state.approvals.pending].filter(
    (approval) => approval.id !== ownId && ports.isVoidUnder(state, policy, approval),
  );
}

export function approvalCodesOf({ approvals }: Employee, person: string): string[] {
  return [...approvals.pending]
    .filter(({ requester }) => requester?.recipient.person === person)
    .map(({ code }) => code);
}

export function policyTitle(changes: PolicyChange[], { language }: Locale): string {
  return messages[language].policyChange({ count: changes.length });
}
