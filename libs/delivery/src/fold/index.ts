import {
  conversationKey,
  DAY_MS,
  olderThan,
  type EmployeeState,
  type LogEvent,
} from '@onduty/kernel';
import { enqueue, hasten } from './lanes.js';
import { closeGivenUp, outdateGivenUp } from './outdated.js';
import { notePresence } from './presence.js';

/** All but the course of a send, which `foldSend` follows. */
export function foldOutbox(state: EmployeeState, event: LogEvent): void {
  const { outbox } = state;
  switch (event.type) {
    case 'message.queued':
      return enqueue(outbox, event);
    case 'message.reported':
      outbox.unreported.delete(event.data.messageId);
      return;
    case 'message.settled':
      outbox.unreported.delete(event.data.messageId);
      return closeGivenUp(outbox, event.data.messageId);
    case 'notification.cancelled': {
      const used = outbox.keys.get(event.data.key);
      outbox.keys.delete(event.data.key);
      return outdateGivenUp(outbox, ({ id }) => id === used?.messageId);
    }
    case 'conversation.opened':
      return hasten(outbox, conversationKey(event.data.address), event, () => true);
    case 'presence.reported':
      return notePresence(state, event, event.data);
    default:
      return;
  }
}

export function expireOutbox({ outbox }: EmployeeState, now: number): void {
  for (const person of olderThan(outbox.rations, now - 30 * DAY_MS, ({ lastAt }) => lastAt)) {
    outbox.rations.delete(person);
  }
  for (const key of olderThan(outbox.rests, now, (until) => until)) outbox.rests.delete(key);
  for (const id of olderThan(outbox.givenUp, now - 30 * DAY_MS, ({ at }) => at)) {
    outbox.givenUp.delete(id);
    outbox.outdated.delete(id);
  }
  for (const key of olderThan(outbox.keys, now - 7 * DAY_MS, ({ at }) => at)) {
    if (!outbox.messages.has(outbox.keys.get(key)?.messageId ?? '')) outbox.keys.delete(key);
  }
}
