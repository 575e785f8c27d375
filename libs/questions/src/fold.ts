import { outdateAll, outdateGivenUp, type SendEnd } from '@onduty/delivery';
import {
  addTimer,
  causeOf,
  conversationKey,
  DAY_MS,
  mustGet,
  removeTimer,
  type EmployeeState,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import { personOf } from '@onduty/people';
import type { QuestionStatus } from './events.js';
import { isWaiting, type Question } from './state.js';

const KEPT_MS = 2 * DAY_MS;

const STATUS_OF_APPROVAL = {
  approved: 'approved',
  rejected: 'rejected',
  returned: 'rejected',
  expired: 'expired',
  void: 'withdrawn',
} as const;

export function foldQuestions(state: EmployeeState, event: LogEvent): void {
  const { questions, timers } = state;
  switch (event.type) {
    case 'question.asked':
      questions.set(event.data.questionId, {
        ...event.data,
        cause: causeOf(event),
        status: 'waiting',
        isClosed: false,
        messageIds: [],
      });
      return;
    case 'question.settled': {
      const { questionId, status, answer } = event.data;
      return end(state, mustGet(questions, questionId, 'question'), event, status, answer);
    }
    case 'question.closed':
      mustGet(questions, event.data.questionId, 'question').isClosed = true;
      return;
    case 'approval.settled':
      return endPermission(state, event);
    case 'timer.set': {
      const question = questions.get(event.data.subjectId);
      if (!question) return;
      question.timerId = event.id;
      return addTimer(timers, event);
    }
    case 'message.queued':
      questions.get(event.data.questionId ?? '')?.messageIds.push(event.id);
      return;
    case 'policy.changed':
      return dropThoseOfLeavers(state);
    default:
      return;
  }
}

function endPermission(state: EmployeeState, event: EventOf<'approval.settled'>): void {
  const { approvalId, status, comment } = event.data;
  const question = [...state.questions.values()].find((one) => one.approvalId === approvalId);
  if (question) end(state, question, event, STATUS_OF_APPROVAL[status], comment);
}

function end(
  { timers, outbox }: EmployeeState,
  question: Question,
  { at }: LogEvent,
  status: QuestionStatus,
  answer?: string,
): void {
  if (!isWaiting(question)) throw new Error(`${question.code} is settled already`);
  question.status = status;
  question.answer = answer;
  question.endedAt = Date.parse(at);
  if (question.timerId !== undefined) removeTimer(timers, question.timerId);
  outdateGivenUp(outbox, ({ questionId }) => questionId === question.questionId);
}

/** Nothing of theirs is left for a newcomer who gets the same key. */
function dropThoseOfLeavers({ config, questions, timers, outbox }: EmployeeState): void {
  for (const { questionId, party, timerId } of questions.values()) {
    if (config && personOf(config, party.recipient.person)) continue;
    questions.delete(questionId);
    if (timerId !== undefined) removeTimer(timers, timerId);
    outdateAll(outbox, (message) => message.questionId === questionId);
  }
}

export function noteQuestionsShown(
  { questions }: EmployeeState,
  { messages, receipt }: SendEnd,
): void {
  if (!receipt) return;
  const conversation = conversationKey(receipt.address);
  for (const { questionId = '', precededBy = [] } of messages) {
    const question = questions.get(questionId);
    if (question) question.shown ??= { at: receipt.attemptedAt, conversation, precededBy };
  }
}

export function expireQuestions({ questions }: EmployeeState, now: number): void {
  for (const { questionId, endedAt = now } of questions.values()) {
    if (now - endedAt > KEPT_MS) questions.delete(questionId);
  }
}
