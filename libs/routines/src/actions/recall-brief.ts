import { mayHaveBeenSeen, waitingMessage, withdraw } from '@onduty/delivery';
import { allow, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { runOf } from '../state.js';

/** Takes back the run's brief, which has waited too long for its channel. */
const RecallBrief = z.object({ type: z.literal('RECALL_BRIEF') });
type RecallBrief = z.infer<typeof RecallBrief>;

export const recallBrief: ActionDefinition<RecallBrief> = {
  schema: RecallBrief,
  intention: (language) => messages[language].intentions.recallBrief(),
  onlyFrom: 'routine',
  authorize: () => allow('own-routine'),

  execute({ state, emit, cause }) {
    const message = waitingMessage(state, runOf(state.routines, cause.origin)?.message?.id ?? '');
    return {
      facts: withdraw(emit, message && !mayHaveBeenSeen(message) ? [message] : []),
      lines: [],
    };
  },
};
