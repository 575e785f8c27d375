import {
  following,
  toInstant,
  type ApprovalEnd,
  type ApprovalSubject,
  type EventData,
  type EventOf,
  type LogEvent,
  type Party,
} from '@onduty/events';
import { directParty, isSameConversation, nameOf as listedName } from '@onduty/policy';
import type { Approval, Employee, Timer } from '@onduty/state';
import {
  AWAITED_NOTICE,
  newCode,
  setTimer,
  tell,
  undelivered,
  withdraw,
  type Consequence,
  type Scene,
} from '../scene.js';
import { detailsOf, titleOf } from '../words/subjects.js';
import { nameOf, type Words } from '../words/words.js';

type Request = EventData<'approval.requested'>;

export function requestApproval(
  scene: Scene,
  subject: ApprovalSubject,
  { rule, approvers }: { rule: string; approvers: string[] },
  requester: Party | undefined,
): Consequence {
  const { state, emit, moment, words } = scene;
  const { expiresMs } = state.config.approvals;
  const requested = emit('approval.requested', {
    code: newCode(scene, (code) => state.approvals.byCode.has(code)),
    subject,
    rule,
    requester,
    approvers,
    policyVersion: state.governance.policyVersion,
    expiresAt: toInstant(moment.now + expiresMs),
  });
  const { id, data } = requested;
  const because = { ...scene, emit: following(requested, moment) };
  const facts = [
    requested,
    setTimer(because.emit, id, 'approval_nudge', moment.now + expiresMs / 2),
    setTimer(because.emit, id, 'approval_expiry', moment.now + expiresMs),
    ...askApprovers(because, id, data, () => []),
  ];

  const asksHere = approverParties(state, data).some(({ address }) =>
    isSameConversation(address, scene.party.address),
  );
  const names = approvers.map((person) => listedName(state.config, person));
  return {
    facts,
    lines: asksHere ? [] : [words.approval.asked(data.code, names, title(state, data, words))],
  };
}

/** Someone with no direct conversation approves only their own preference, where they said it. */
function approverParties(state: Employee, { approvers, requester }: Request): Party[] {
  return approvers.flatMap((person) => {
    const own = requester?.recipient.person === person ? requester : undefined;
    return (own && !own.address.group ? own : directParty(state, person)) ?? own ?? [];
  });
}

function askApprovers(
  scene: Scene,
  approvalId: string,
  request: Request,
  lead: (words: Words) => string[],
) {
  const { state } = scene;
  const { code, subject, requester, expiresAt, rule } = request;
  const linesIn = (words: Words) => {
    const details = detailsOf({ state, subject, requester: requester?.recipient.person, words });
    if (rule === 'preference') return [words.approval.proposal(code, details.join('\n'))];
    const heading = words.approval.heading(code, requester && nameOf(requester.recipient));
    return [heading, ...details, words.approval.closing(code, words.at(Date.parse(expiresAt)))];
  };
  return approverParties(state, request).map((party) =>
    tell(scene, party, { kind: 'approval', pace: 'awaited', approvalId }, (words) =>
      [...lead(words), ...linesIn(words)].join('\n'),
    ),
  );
}

function title(state: Employee, { subject, requester }: Request, words: Words): string {
  return titleOf({ state, subject, requester: requester?.recipient.person, words });
}

export function followUpApproval(scene: Scene, approval: Approval, timer: Timer): LogEvent[] {
  if (timer.purpose === 'approval_expiry') {
    const { facts, announce } = endApproval(scene, approval, { status: 'expired' });
    const audience = concernedBy(scene.state, approval);
    return [...facts, ...audience.map((party) => tell(scene, party, AWAITED_NOTICE, announce))];
  }
  // After an outage the expiry may be due as well, and the request itself may not be out yet.
  const pointless =
    scene.moment.now >= Date.parse(approval.expiresAt) ||
    undelivered(scene.state, approval).length > 0;
  return pointless
    ? []
    : askApprovers(scene, approval.id, approval, (words) => [words.approval.nudge]);
}

export interface Ending {
  settled: EventOf<'approval.settled'>;
  facts: LogEvent[];
  announce: (words: Words) => string;
}

export function endApproval(
  { state, emit }: Scene,
  approval: Approval,
  end: { status: ApprovalEnd; by?: string; comment?: string },
): Ending {
  const settled = emit('approval.settled', { approvalId: approval.id, ...end });
  const by = listedName(state.config, end.by ?? '');
  return {
    settled,
    facts: [...withdraw(emit, undelivered(state, approval)), settled],
    announce(words) {
      const line = words.approval.ended[end.status](
        approval.code,
        title(state, approval, words),
        by,
      );
      return end.comment ? `${line}\n${words.approval.comment(end.comment)}` : line;
    },
  };
}

/** `stillHere` says who is left to be told. */
export function voidApprovals(
  scene: Scene,
  approvals: Approval[],
  stillHere: (party: Party) => boolean,
) {
  return approvals.flatMap((approval) => {
    const { facts, announce } = endApproval(scene, approval, { status: 'void' });
    const audience = concernedBy(scene.state, approval).filter(stillHere);
    return [...facts, ...audience.map((party) => tell(scene, party, AWAITED_NOTICE, announce))];
  });
}

/** The administrator has no chat, so the approvers hear of the end of that one's requests. */
function concernedBy(state: Employee, approval: Approval): Party[] {
  return approval.requester ? [approval.requester] : approverParties(state, approval);
}
