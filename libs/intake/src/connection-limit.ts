import { isRedelivery, messageIdentity, MESSAGES_PER_MINUTE } from '@onduty/conversations';
import type { Employee, Received } from '@onduty/kernel';
import { addressesByName } from '@onduty/language';
import { RateLimit } from '@onduty/service';

/**
 * The rate limit for a platform's connection, which has no 429, and where to wait for one sender
 * is to stop for everyone. Messages count by when the platform says that they were sent, so that
 * the backlog after an outage is no flood.
 */
export class ConnectionLimit {
  private readonly messages = new RateLimit(MESSAGES_PER_MINUTE);
  private readonly warnings = new RateLimit(1);

  /** The message, or nothing. Once a minute it is kept without its words, so that the sender is told. */
  pass({ id, config, inbox }: Employee, event: Received): Received | undefined {
    const { address, externalId, sender, text, mentioned, sentAt, urgent } = event.data;
    if (urgent || isRedelivery(inbox, messageIdentity(address, externalId), event.at)) return event;
    const [key, time] = [`${id} ${address.channel} ${sender.id}`, Date.parse(sentAt)];
    if (this.messages.take(key, time) === undefined) return event;

    const expectsAnswer = !address.group || mentioned || addressesByName(text, config.name);
    if (!expectsAnswer || this.warnings.take(key, time) !== undefined) return undefined;
    const data = { address, externalId, sender, sentAt, text: '', mentioned: true };
    return { ...event, data: { ...data, throttled: true } };
  }
}
