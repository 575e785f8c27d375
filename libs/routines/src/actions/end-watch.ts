import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { allow, freeText, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { readerOf, routineOf } from '../parties.js';

/** A watch's last word and its end are one commit, so it is said exactly once. */
const EndWatch = z.object({ type: z.literal('END_WATCH'), text: freeText });
type EndWatch = z.infer<typeof EndWatch>;

export const endWatch: ActionDefinition<EndWatch> = {
  schema: EndWatch,
  intention: (language) => messages[language].intentions.endWatch(),
  onlyFrom: 'routine',

  authorize({ state, decision: { origin } }) {
    const routine = routineOf(state, origin);
    const canEnd = routine?.owner && routine.spec.kind === 'watch' && routine.spec.pull;
    return canEnd ? allow('own-routine') : refuse('unknown-routine');
  },

  execute(context, { text }) {
    const { state, cause, emit } = context;
    const routine = routineOf(state, cause.origin);
    const reader = routine && readerOf(state, routine);
    if (!routine || !reader) throw new Error('a watch was allowed to end with no reader');
    const removed = emit('routine.removed', { routine: routine.name, reason: 'finished' });
    return { facts: [tell(context, reader, AWAITED_NOTICE, () => text), removed], lines: [] };
  },
};
