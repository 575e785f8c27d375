import type { Address, Attachment } from '@onduty/kernel';

/**
 * In a direct chat, `conversation` is the person's own id, so that the employee can write first.
 * Where the platform has another id for that chat, it goes in `chat`.
 */
export type Place = Omit<Address, 'channel'>;

export interface Sender {
  id: string;
  name?: string;
  /** Another bot, or the employee's own echo. */
  bot?: boolean;
}

export interface InboundMessage {
  kind: 'message';
  /** The same however often it is delivered, and the kind of id that a receipt has. */
  id: string;
  place: Place;
  sender: Sender;
  /** As the person typed it, without the mention of the employee. Empty if there are no words. */
  text: string;
  /** Somebody else wrote `text`, and the sender only forwarded it. */
  forwarded?: boolean;
  /** It mentions the employee, or replies to it. */
  mentioned: boolean;
  /** The id of the message that it quotes. */
  replyTo?: string;
  /** The words that it quotes, and the name of whoever wrote them. */
  quoted?: { text: string; sender?: string };
  sentAt?: number;
  /** Also for a kind of message that cannot be read, such as a voice note or a sticker. */
  attachments?: Attachment[];
}

/** What a platform says, in the few forms that all of them share. */
export type Inbound =
  | InboundMessage
  /** `value` is whatever the platform sent, and need not be that of a button of ours. */
  | { kind: 'click'; id: string; place: Place; sender: Sender; value: string }
  /** `id` is that of the message that was edited, and `text` is all of its new words. */
  | { kind: 'edit'; id: string; place: Place; sender: Sender; text: string }
  | { kind: 'recall'; id: string }
  /** Somebody has left a group, or was removed from it. */
  | { kind: 'leave'; conversation: string; userId: string }
  /** A group has a new id. */
  | { kind: 'move'; from: string; to: string };
