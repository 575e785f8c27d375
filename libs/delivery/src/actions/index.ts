import { defineRefusals } from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { cancelNotification } from './cancel-notification.js';
import { notify } from './notify.js';
import { sendMessage } from './send-message.js';
import { settleMessage } from './settle-message.js';

export const DELIVERY_ACTIONS = [sendMessage, notify, cancelNotification, settleMessage] as const;

export const DELIVERY_REFUSALS = defineRefusals(messages, {
  'unknown-destination': 'There is no such person or destination that can be written to.',
  'unknown-message': 'There is no such message that is waiting or was given up.',
  'on-its-way': 'The message is being sent, goes with another message, or has been withdrawn.',
  'outbox-full': 'There are 10,000 messages waiting already.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    delivery: typeof DELIVERY_ACTIONS;
  }

  interface Refusals {
    delivery: typeof DELIVERY_REFUSALS;
  }
}
