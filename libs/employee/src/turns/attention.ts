import { ownLine } from '@onduty/conversations';
import { conversationKey, type Employee, type Received } from '@onduty/kernel';
import { isAmong } from '@onduty/people';

/** Why a message is not to be read, if it is not. */
export function noiseIn(state: Employee, message: Received): string | undefined {
  const { origin } = message;
  if (isEcho(state, message)) return 'own echo';
  if (origin.kind !== 'person') return 'bot';
  if (state.inbox.recalled.has(message.id)) return 'recalled';
  // A pairing code is the manager's invitation back.
  if (message.data.pairing !== undefined) return undefined;
  return state.people.departed.has(origin.person) ? 'has left' : undefined;
}

function isEcho(state: Employee, { data, origin }: Received): boolean {
  const { address, sender, externalId } = data;
  const botId = state.config.channels.webhook?.botId ?? state.id;
  // Someone in `people` is a person, even if they share the employee's id.
  const listed = origin.kind === 'person' && Object.hasOwn(state.config.people, origin.person);
  if (address.channel === 'webhook' && sender.id === botId && !listed) return true;

  const conversation = state.conversations.get(conversationKey(address));
  return state.outbox.messages.has(externalId) || ownLine(conversation, externalId) !== undefined;
}

/** Whether a configured rule picks a message that does not address the employee. */
export function isListenedFor({ config }: Employee, { data, origin }: Received): boolean {
  const person = origin.kind === 'person' ? origin.person : undefined;
  // Anywhere in a word, so that 500 hears "HTTP500".
  const text = folded(data.forwarded ?? data.text);
  return config.inbox.listen.some(
    ({ conversation, from, keywords }) =>
      (conversation === undefined || conversation === data.address.conversation) &&
      (from === undefined || isAmong(config, person, from)) &&
      (keywords?.some((keyword) => text.includes(folded(keyword))) ?? true),
  );
}

function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
