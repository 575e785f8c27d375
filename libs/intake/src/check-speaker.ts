import type { IncomingMessage } from '@onduty/conversations';
import type { Employee } from '@onduty/kernel';
import type { TokenHolder } from '@onduty/people';
import { Problem } from '@onduty/service';

/** A personal token speaks as its person, and never in somebody else's private conversation. */
export function checkSpeaker(
  { config }: Employee,
  { person, webhookId }: TokenHolder,
  { sender, conversation, group }: Pick<IncomingMessage, 'sender' | 'conversation' | 'group'>,
): void {
  if (webhookId === undefined) {
    throw new Problem(403, `"${person}" has no id on the webhook channel to write under`);
  }
  if (sender.id !== webhookId || sender.bot) {
    throw new Problem(403, `sender: this token speaks only as the person "${webhookId}"`);
  }
  if (!group && conversation !== webhookId) {
    throw new Problem(403, `conversation: this token's direct conversation is "${webhookId}"`);
  }
  const people = Object.values(config.people);
  if (group && people.some(({ channels }) => channels.webhook === conversation)) {
    throw new Problem(403, `conversation: "${conversation}" is not a group`);
  }
}
