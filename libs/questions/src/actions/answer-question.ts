import { allow, freeText, id, mustGet, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { endQuestion } from '../endings.js';
import { takingWords } from '../lookup.js';
import { messages } from '../messages/index.js';
import { isWaiting } from '../state.js';

const AnswerQuestion = z.object({
  type: z.literal('ANSWER_QUESTION'),
  questionId: id,
  words: freeText.optional(),
  /** They will not answer it. */
  rejects: z.literal(true).optional(),
});
type AnswerQuestion = z.infer<typeof AnswerQuestion>;

export const answerQuestion: ActionDefinition<AnswerQuestion> = {
  schema: AnswerQuestion,
  intention: (language) => messages[language].intentions.answer(),
  onlyFrom: 'command',
  // An answer may well be pasted, and goes only to the person's own program.
  isHarmless: () => true,

  authorize({ state, authority: { person = '' }, now }, { questionId }) {
    const question = takingWords(state, person).find((one) => one.questionId === questionId);
    if (!question) return refuse('unknown-question');
    // By the clock too, since its timer may be behind.
    const isOpen = isWaiting(question) && now < Date.parse(question.expiresAt);
    return isOpen ? allow('own-question') : refuse('question-ended');
  },

  execute(context, { questionId, words, rejects }) {
    const { state, party, locale } = context;
    const question = mustGet(state.questions, questionId, 'question');
    const status = rejects ? 'rejected' : 'answered';
    const others = takingWords(state, party.recipient.person)
      .filter((other) => other !== question && isWaiting(other) && other.shown)
      .map(({ code }) => code);
    const say = messages[locale.language];
    return {
      facts: endQuestion(context, question, { status, answer: words }),
      lines: [
        say[status]({ code: question.code }),
        ...(others.length > 0 ? [say.stillWaiting({ codes: others.join(', ') })] : []),
      ],
    };
  },
};
