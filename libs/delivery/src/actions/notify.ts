import { tell } from '@onduty/conversations';
import {
  allow,
  freeText,
  instant,
  onlyFor,
  oversees,
  refuse,
  type ActionDefinition,
} from '@onduty/kernel';
import { partyNamed } from '@onduty/people';
import { asBlockQuote, asPlainText } from '@onduty/text';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { notificationKey } from '../state.js';

/** A script in a loop must not fill the outbox without end. */
const MAX_WAITING_MESSAGES = 10_000;

const Notify = z.object({
  type: z.literal('NOTIFY'),
  /** A key of `people` or of `destinations`. */
  to: z.string(),
  text: freeText,
  key: freeText.optional(),
  sendAt: instant.optional(),
  /** The program whose words they are, which are then shown as a quotation. */
  from: freeText.optional(),
  /** Nobody asked for it, so it counts against the limits on the employee's own initiative. */
  rationed: z.literal(true).optional(),
});
type Notify = z.infer<typeof Notify>;

export const notify: ActionDefinition<Notify> = {
  schema: Notify,
  intention: (language) => messages[language].intentions.notify(),
  onlyFrom: 'command',

  authorize(context, action) {
    const { state, authority } = context;
    const { outbox } = state;
    if (action.to !== authority.person && !oversees(context)) return onlyFor(state.config.manager);
    if (!partyNamed(state, action.to)) return refuse('unknown-destination');
    const key =
      action.key === undefined ? undefined : notificationKey(authority.person, action.key);
    if (key !== undefined && outbox.keys.has(key)) return allow('told-already');
    return outbox.messages.size < MAX_WAITING_MESSAGES ? allow('notify') : refuse('outbox-full');
  },

  execute(context, { to, text, sendAt, from, rationed, ...action }) {
    const key = action.key === undefined ? undefined : notificationKey(context.actor, action.key);
    if (key !== undefined && context.state.outbox.keys.has(key)) return { facts: [], lines: [] };

    const party = partyNamed(context.state, to);
    if (!party) throw new Error('a notification was allowed to nowhere');
    const pace = rationed ? 'initiative' : 'awaited';
    const notice = tell(context, party, { kind: 'notice', pace, key, sendAt }, ({ language }) =>
      from === undefined
        ? text
        : messages[language].fromProgram({ from: asPlainText(from), quote: asBlockQuote(text) }),
    );
    return { facts: [notice], lines: [] };
  },
};
