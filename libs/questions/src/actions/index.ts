import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { answerQuestion } from './answer-question.js';
import { askPerson, MAX_WAITING_QUESTIONS } from './ask-person.js';
import { closeQuestion } from './close-question.js';
import { permitProgram } from './permit-program.js';

export const QUESTION_ACTIONS = [askPerson, answerQuestion, closeQuestion, permitProgram] as const;

export const QUESTION_REFUSALS = defineRefusals(messages, {
  'unknown-question': 'This person has no such question.',
  'question-ended': 'The question is no longer waiting for an answer.',
  'too-many-questions': `${MAX_WAITING_QUESTIONS} questions are waiting for this person already.`,
});

declare module '@onduty/kernel' {
  interface ActionTable {
    questions: typeof QUESTION_ACTIONS;
  }

  interface Refusals {
    questions: typeof QUESTION_REFUSALS;
  }
}
