import { allow, id, mustGet, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { endQuestion } from '../endings.js';
import { messages } from '../messages/index.js';
import { isWaiting } from '../state.js';

const CloseQuestion = z.object({ type: z.literal('CLOSE_QUESTION'), questionId: id });
type CloseQuestion = z.infer<typeof CloseQuestion>;

/** Only one caller is told `closed`, so that two who wait under one key cannot both use a permission. */
export const closeQuestion: ActionDefinition<CloseQuestion> = {
  schema: CloseQuestion,
  intention: (language) => messages[language].intentions.close(),
  onlyFrom: 'command',

  authorize({ state, authority }, { questionId }) {
    const question = state.questions.get(questionId);
    if (!question || question.party.recipient.person !== authority.person)
      return refuse('unknown-question');
    if (question.isClosed) return allow('closed-already');
    return allow(isWaiting(question) ? 'withdrawn' : 'closed');
  },

  execute(context, { questionId }) {
    const question = mustGet(context.state.questions, questionId, 'question');
    if (question.isClosed) return { facts: [], lines: [] };
    const ending = isWaiting(question)
      ? endQuestion(context, question, { status: 'withdrawn' })
      : [];
    return { facts: [...ending, context.emit('question.closed', { questionId })], lines: [] };
  },
};
