import { endApproval } from '@onduty/approvals';
import { undelivered, withdraw } from '@onduty/delivery';
import {
  mustGet,
  underTrace,
  type ActionContext,
  type EventData,
  type LogEvent,
} from '@onduty/kernel';
import type { Question } from './state.js';

type End = Omit<EventData<'question.settled'>, 'questionId'>;

/** The person is not told: a late answer learns that nobody waits for it. */
export function endQuestion(asked: ActionContext, question: Question, end: End): LogEvent[] {
  const context = underTrace(asked, question.cause);
  const { state, emit } = context;
  const { questionId, approvalId } = question;
  if (approvalId !== undefined) {
    const approval = mustGet(state.approvals.all, approvalId, 'approval');
    return endApproval(context, approval, { status: 'void' }).facts;
  }
  return [
    ...withdraw(emit, undelivered(state, question)),
    emit('question.settled', { questionId, ...end }),
  ];
}
