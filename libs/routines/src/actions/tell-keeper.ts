import { AWAITED_NOTICE, tell } from '@onduty/conversations';
import { allow, freeText, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { keeperOf, routineOf } from '../parties.js';

const TellKeeper = z.object({ type: z.literal('TELL_KEEPER'), text: freeText });
type TellKeeper = z.infer<typeof TellKeeper>;

export const tellKeeper: ActionDefinition<TellKeeper> = {
  schema: TellKeeper,
  intention: (language) => messages[language].intentions.tellKeeper(),
  onlyFrom: 'routine',

  authorize({ state, decision }) {
    return routineOf(state, decision.origin) ? allow('own-routine') : refuse('unknown-routine');
  },

  execute(context, { text }) {
    const routine = routineOf(context.state, context.cause.origin);
    const keeper = routine && keeperOf(context.state, routine);
    return { facts: keeper ? [tell(context, keeper, AWAITED_NOTICE, () => text)] : [], lines: [] };
  },
};
