import type { CommandContext } from '@onduty/conversations';
import { saying } from '@onduty/delivery';
import type { Action, Employee, Language } from '@onduty/kernel';
import type { Command } from '@onduty/language';
import { canOnlyMean } from './bare-answer.js';
import { messages } from './messages/index.js';
import type { Approval } from './state.js';

export function waitingFor({ approvals }: Employee, person: string): Approval[] {
  return [...approvals.pending].filter(({ approvers }) => approvers.includes(person));
}

export function answerApproval(
  { code, answer, comment, forTask }: Extract<Command, { kind: 'approval' }>,
  context: CommandContext,
): Action | undefined {
  const { state, message, turn } = context;
  const { person, language } = turn.speaker;
  const settle = ({ id }: Approval): Action => ({
    type: 'SETTLE_APPROVAL',
    approvalId: id,
    answer,
    comment,
    forTask,
  });
  if (code !== undefined) {
    const approval = state.approvals.byCode.get(code);
    return approval ? settle(approval) : unknownCode(code, language);
  }

  const waiting = waitingFor(state, person);
  const [only] = waiting;
  if (!only) return undefined;
  return waiting.length === 1 && canOnlyMean(state, only, person, message)
    ? settle(only)
    : listApprovals(waiting, context);
}

export function listApprovals(waiting: Approval[], { turn }: CommandContext): Action {
  const say = messages[turn.speaker.language];
  const codes = waiting.map(({ code }) => code).join(', ');
  return saying(waiting.length > 0 ? say.approvals({ codes }) : say.noApprovals());
}

export function unknownCode(code: string, language: Language): Action {
  return saying(messages[language].unknownCode({ code }));
}
