import { tell } from '@onduty/conversations';
import { allow, freeText, refuse, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { askerOf } from '../parties.js';

/** For whoever asked in a chat for the run or the poll that is under way. */
const TellAsker = z.object({ type: z.literal('TELL_ASKER'), text: freeText });
type TellAsker = z.infer<typeof TellAsker>;

export const tellAsker: ActionDefinition<TellAsker> = {
  schema: TellAsker,
  intention: (language) => messages[language].intentions.tellAsker(),
  onlyFrom: 'routine',

  authorize({ state, decision }) {
    return askerOf(state, decision.origin) ? allow('own-routine') : refuse('unknown-destination');
  },

  execute(context, { text }) {
    const asker = askerOf(context.state, context.cause.origin);
    const manner = { kind: 'reply', pace: 'now' } as const;
    return { facts: asker ? [tell(context, asker, manner, () => text)] : [], lines: [] };
  },
};
