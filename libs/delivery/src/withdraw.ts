import {
  following,
  mustGet,
  type Emit,
  type Employee,
  type LogEvent,
  type Tick,
} from '@onduty/kernel';
import { carrierOf, partsOf, type Outgoing } from './state.js';

/** Those of some messages that have not reached the person, and are still meant to. */
export function undelivered(state: Employee, { messageIds }: { messageIds: string[] }): Outgoing[] {
  return messageIds
    .flatMap((id) => state.outbox.messages.get(id) ?? [])
    .filter((message) => !message.withdrawn);
}

export function withdraw(emit: Emit, messages: Outgoing[]): LogEvent[] {
  return messages.map(({ id }) => emit('message.withdrawn', { messageId: id }));
}

/** One that can still be kept from going out. */
export function waitingMessage({ outbox }: Employee, id: string): Outgoing | undefined {
  const message = outbox.messages.get(id);
  const isStoppable =
    message && !message.withdrawn && carrierOf(outbox, message).phase !== 'sending';
  return isStoppable ? message : undefined;
}

/** Its words are in one body with a message that is still wanted, and may go out with it. */
export function goesWithOthers({ outbox }: Employee, message: Outgoing): boolean {
  return partsOf(outbox, carrierOf(outbox, message)).some(
    (part) => part !== message && !part.withdrawn,
  );
}

export function messageNamed({ outbox }: Employee, id: string): Outgoing {
  return outbox.givenUp.get(id)?.message ?? mustGet(outbox.messages, id, 'message');
}

export function withdrawOutdated(state: Employee, messageId: string, tick: Tick): LogEvent[] {
  const message = messageNamed(state, messageId);
  return withdraw(following(message.cause, tick), [message]);
}
