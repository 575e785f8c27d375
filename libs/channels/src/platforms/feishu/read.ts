import type { Inbound } from '@onduty/conversations';
import { z } from 'zod';
import { MERGED_FORWARD, readBody } from './message-content.js';

export const FeishuEvent = z.object({
  header: z.object({ event_id: z.string(), event_type: z.string(), token: z.string().optional() }),
  event: z.unknown(),
});
export type FeishuEvent = z.infer<typeof FeishuEvent>;

const OpenId = z.object({ open_id: z.string() });
const Mention = z.object({ key: z.string(), id: OpenId.partial(), name: z.string().optional() });

const Received = z.object({
  sender: z.object({ sender_id: OpenId, sender_type: z.string() }),
  message: z.object({
    message_id: z.string(),
    root_id: z.string().optional(),
    parent_id: z.string().optional(),
    thread_id: z.string().optional(),
    create_time: z.string().optional(),
    chat_id: z.string(),
    chat_type: z.string(),
    message_type: z.string(),
    content: z.string(),
    mentions: z.array(Mention).nullish(),
  }),
});

const Clicked = z.object({
  operator: OpenId,
  action: z.object({ value: z.object({ value: z.string(), group: z.boolean() }) }),
  context: z.object({ open_chat_id: z.string() }),
});

const Departure = z.object({ chat_id: z.string(), users: z.array(z.object({ user_id: OpenId })) });

/** Nobody can type a card, so one that a person sends was forwarded. */
const FORWARDS = [MERGED_FORWARD, 'interactive'];

/** `botId` is asked only for a message that mentions somebody. */
export async function readEvent(
  { header, event }: FeishuEvent,
  botId: () => Promise<string>,
): Promise<Inbound[]> {
  switch (header.event_type) {
    case 'im.message.receive_v1': {
      const received = Received.safeParse(event).data;
      return received ? [await messageOf(received, botId)] : [];
    }
    case 'im.message.recalled_v1': {
      const recalled = z.object({ message_id: z.string() }).safeParse(event).data;
      return recalled ? [{ kind: 'recall', id: recalled.message_id }] : [];
    }
    case 'im.chat.member.user.deleted_v1': {
      const departure = Departure.safeParse(event).data;
      if (!departure) return [];
      const { chat_id: conversation, users } = departure;
      return users.map(({ user_id }) => ({ kind: 'leave', conversation, userId: user_id.open_id }));
    }
    case 'card.action.trigger': {
      const clicked = Clicked.safeParse(event).data;
      if (!clicked) return [];
      const { open_id: id } = clicked.operator;
      const { value, group } = clicked.action.value;
      const place = { conversation: group ? clicked.context.open_chat_id : id, group };
      return [{ kind: 'click', id: `click-${header.event_id}`, place, sender: { id }, value }];
    }
    default:
      return [];
  }
}

async function messageOf(
  { sender, message }: z.infer<typeof Received>,
  botId: () => Promise<string>,
): Promise<Inbound> {
  const { open_id: senderId } = sender.sender_id;
  const mentions = message.mentions ?? [];
  const own = mentions.length > 0 ? await botId() : undefined;
  const group = message.chat_type !== 'p2p';
  const { text, attachments } = readBody({
    id: message.message_id,
    type: message.message_type,
    json: message.content,
    mentions: new Map(
      mentions.map(({ key, id, name = key.slice(2) }) => [
        key,
        id.open_id === own ? '' : `@${name}`,
      ]),
    ),
  });
  return {
    kind: 'message',
    // Feishu may deliver one message under two event ids.
    id: message.message_id,
    place: {
      conversation: group ? message.chat_id : senderId,
      thread: message.thread_id ? message.root_id || message.message_id : undefined,
      group,
    },
    sender: { id: senderId, bot: sender.sender_type !== 'user' },
    text,
    forwarded: FORWARDS.includes(message.message_type) || undefined,
    mentioned: mentions.some(({ id }) => id.open_id === own),
    replyTo: message.parent_id || undefined,
    sentAt: Number(message.create_time),
    attachments,
  };
}
