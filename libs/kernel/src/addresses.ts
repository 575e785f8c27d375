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

/** Something in a message besides its words. It stays on the platform, which knows it by `ref`. */
export const Attachment = z.object({
  kind: z.enum(['image', 'file', 'audio', 'video', 'other']),
  name: freeText.optional(),
  ref: freeText.optional(),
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
