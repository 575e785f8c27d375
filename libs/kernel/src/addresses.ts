import { z } from 'zod';
import { freeText, id, Language } from './fields.js';

/** `webhook`, `local` (the terminal and the console), `robot`, or a chat platform. */
export const ChannelName = z.string().regex(/^[a-z]{1,32}$/);
export type ChannelName = z.infer<typeof ChannelName>;

/** Where a message was written, and so where its answer goes. */
export const Address = z.object({
  channel: ChannelName,
  conversation: id,
  /** The platform's id for a direct chat, where that is not the person's own. */
  chat: id.optional(),
  thread: id.optional(),
  group: z.boolean(),
});
export type Address = z.infer<typeof Address>;

/** Something in a message besides its words. It stays on the platform until somebody needs it. */
export const Attachment = z.object({
  kind: z.enum(['image', 'file', 'audio', 'video', 'other']),
  name: freeText.optional(),
  /** What the platform's `download` takes. It is kept whole, up to 4,000 characters, and never shown. */
  ref: freeText.optional(),
  /** As its sender gave it, so it may be wrong. */
  mediaType: z.string().optional(),
  /** In bytes. */
  size: z.int().nonnegative().optional(),
  /** The platform's own, of a voice note. Unless that was forwarded, it counts as the sender's words. */
  transcript: freeText.optional(),
  /** Its `ref` is good only for minutes, so it is fetched as the message arrives. */
  expires: z.literal(true).optional(),
  /** The object that holds its bytes, if we have them. */
  blob: id.optional(),
});
export type Attachment = z.infer<typeof Attachment>;

/** Who is spoken to, and how. */
export const Recipient = z.object({
  /** A key of `people`, or `<channel>:<sender id>` for anyone else. */
  person: id,
  name: freeText.optional(),
  language: Language,
  zone: z.string(),
});
export type Recipient = z.infer<typeof Recipient>;

/** Someone, and the conversation in which they are to hear back. */
export const Party = z.object({ recipient: Recipient, address: Address });
export type Party = z.infer<typeof Party>;

export function conversationKey({ channel, conversation }: Address): string {
  return `${channel}:${conversation}`;
}

export function isSameConversation(one: Address, other: Address): boolean {
  return conversationKey(one) === conversationKey(other) && one.group === other.group;
}

export function recipientName({ name, person }: Recipient): string {
  return name ?? person;
}

/** Who could see something from the start: the people whom it is between, and its group. */
export interface Scope {
  people: string[];
  /** Where it was said. Only a group counts. */
  address?: Address;
}
