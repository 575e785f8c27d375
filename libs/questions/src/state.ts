import type { Cause, EmployeeState, EventData } from '@onduty/kernel';
import type { QuestionStatus } from './events.js';

export interface Question extends EventData<'question.asked'> {
  cause: Cause;
  status: QuestionStatus;
  /** The person's words: their answer, or their comment on a permission. */
  answer?: string;
  endedAt?: number;
  isClosed: boolean;
  /** Where and when it first reached its person, and their messages that were there before it. */
  shown?: { at: number; conversation: string; precededBy: string[] };
  timerId?: string;
  messageIds: string[];
}

/** By id. One that has ended stays for a while, for its program and for a late answer. */
export type Questions = Map<string, Question>;

/** Oldest first. */
export function questionsOf({ questions }: EmployeeState, person: string): Question[] {
  return [...questions.values()].filter(({ party }) => party.recipient.person === person);
}

export function isWaiting({ status }: Question): boolean {
  return status === 'waiting';
}

declare module '@onduty/kernel' {
  interface EmployeeState {
    questions: Questions;
  }
}
