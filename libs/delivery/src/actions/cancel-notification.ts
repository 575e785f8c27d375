import { allow, freeText, type ActionDefinition } from '@onduty/kernel';
import { z } from 'zod';
import { messages } from '../messages/index.js';
import { notificationKey } from '../state.js';
import { goesWithOthers, waitingMessage, withdraw } from '../withdraw.js';

const CancelNotification = z.object({ type: z.literal('CANCEL_NOTIFICATION'), key: freeText });
type CancelNotification = z.infer<typeof CancelNotification>;

export const cancelNotification: ActionDefinition<CancelNotification> = {
  schema: CancelNotification,
  intention: (language) => messages[language].intentions.cancelNotification(),
  onlyFrom: 'command',

  authorize({ state, authority }, { key }) {
    const { keys, givenUp } = state.outbox;
    const used = keys.get(notificationKey(authority.person, key));
    if (!used) return allow('nothing-waiting');
    if (givenUp.get(used.messageId)?.inDoubt === false) return allow('cancelled');
    const waiting = waitingMessage(state, used.messageId);
    return allow(waiting && !goesWithOthers(state, waiting) ? 'cancelled' : 'too-late');
  },

  execute({ state, emit, actor }, action) {
    const key = notificationKey(actor, action.key);
    const used = state.outbox.keys.get(key);
    if (!used) return { facts: [], lines: [] };

    const waiting = waitingMessage(state, used.messageId);
    const withdrawals = withdraw(emit, waiting ? [waiting] : []);
    return { facts: [...withdrawals, emit('notification.cancelled', { key })], lines: [] };
  },
};
