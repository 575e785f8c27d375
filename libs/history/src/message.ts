import { ERASED, type Address, type Attachment, type Received } from '@onduty/kernel';
import { maskSecrets } from '@onduty/secrets';
import { indexTermsOf } from '@onduty/text';

/** Who said something, and where. Whoever can see one message of a scope can see them all. */
export interface HistoryScope {
  address: Pick<Address, 'channel' | 'conversation' | 'group'>;
  /** Who wrote it, or whom the employee wrote it to. A bot is `bot:<id>`. */
  person: string;
  byEmployee: boolean;
}

/** Something that was said, as it stands after any edit. */
export interface HistoryMessage {
  /** Of its `message.received` or `message.queued` event. */
  eventId: string;
  /** The id that it came with. */
  id: string;
  scope: HistoryScope;
  /** What its sender called themselves. */
  name: string | null;
  sentAt: number;
  receivedAt: number;
  /** Even a reminder's code is masked, so that it cannot be searched for. */
  text: string;
  /** The words are not the sender's own: a forward, or the employee's brief, news or task result. */
  isRelayed: boolean;
  attachments: Attachment[];
}

/** Nothing, for a message that has been erased or never had anything to read. */
export function receivedMessage({ id, at, origin, data }: Received): HistoryMessage | undefined {
  const { channel, conversation, group } = data.address;
  const text = data.forwarded ?? data.text;
  const { attachments = [] } = data;
  const words = [text, ...attachments.map(nameOfFile)];
  const isErased = [...words, data.sender.name].includes(ERASED);
  if (isErased || words.every((part) => part.trim() === '')) return undefined;

  const person = origin.kind === 'person' ? origin.person : `bot:${data.sender.id}`;
  return {
    eventId: id,
    id: data.externalId,
    scope: { address: { channel, conversation, group }, person, byEmployee: false },
    name: data.sender.name ?? null,
    sentAt: Date.parse(data.sentAt),
    receivedAt: Date.parse(at),
    text: maskSecrets(text),
    isRelayed: data.forwarded !== undefined,
    attachments,
  };
}

export function nameOfFile({ name, kind }: Attachment): string {
  return name ?? kind;
}

export function termsOfMessage({
  text,
  attachments,
}: Pick<HistoryMessage, 'text' | 'attachments'>) {
  return indexTermsOf([text, ...attachments.map(nameOfFile)].join('\n'));
}
