import type { Inbound } from '@onduty/conversations';
import { entryOf, parseJson, type Attachment } from '@onduty/kernel';
import { z } from 'zod';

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

const Element = z
  .object({
    tag: z.string(),
    text: z.string(),
    href: z.string(),
    user_id: z.string(),
    image_key: z.string(),
  })
  .partial();
const Content = z
  .object({
    text: z.string(),
    title: z.string(),
    content: z.array(z.array(Element)),
    image_key: z.string(),
    file_key: z.string(),
    file_name: z.string(),
  })
  .partial();
type Content = z.infer<typeof Content>;

const KINDS: Record<string, Attachment['kind']> = {
  image: 'image',
  sticker: 'image',
  file: 'file',
  audio: 'audio',
  media: 'video',
};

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
  const content = parseJson(message.content, Content) ?? {};
  const group = message.chat_type !== 'p2p';

  const text = wordsOf(content).replace(/@_(?:user_\d+|all)/g, (key) => {
    const mention = mentions.find((one) => one.key === key);
    return mention && mention.id.open_id === own ? '' : `@${mention?.name ?? key.slice(2)}`;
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
    text: text.trim(),
    mentioned: mentions.some(({ id }) => id.open_id === own),
    replyTo: message.parent_id || undefined,
    sentAt: Number(message.create_time),
    attachments: attachmentsOf(message.message_type, content),
  };
}

function wordsOf({ text, title, content }: Content): string {
  if (!content) return text ?? '';
  const wordsIn = ({ text = '', href, user_id }: z.infer<typeof Element>) =>
    user_id ?? (href && href !== text ? `${text} (${href})` : text);
  return [title, ...content.map((paragraph) => paragraph.map(wordsIn).join(''))].join('\n');
}

function attachmentsOf(type: string, content: Content): Attachment[] {
  if (type === 'text') return [];
  if (type === 'post') {
    return (content.content?.flat() ?? []).flatMap(({ image_key: ref }): Attachment[] =>
      ref ? [{ kind: 'image', ref }] : [],
    );
  }
  const kind = entryOf(KINDS, type) ?? 'other';
  return [{ kind, name: content.file_name, ref: content.file_key ?? content.image_key }];
}
