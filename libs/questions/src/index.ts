export { QUESTION_ACTIONS, QUESTION_REFUSALS } from './actions/index.js';
export { askWhich, mayBeLate, namedAnswer, rivalApprovals } from './answers.js';
export { endQuestion } from './endings.js';
export { QUESTION_EVENTS, QuestionKind, QuestionStatus } from './events.js';
export { expireQuestions, foldQuestions, noteQuestionsShown } from './fold.js';
export { questionNamed, questionsBefore } from './lookup.js';
export { isWaiting, questionsOf, type Question } from './state.js';
