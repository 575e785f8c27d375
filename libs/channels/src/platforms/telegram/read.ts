import type { Inbound, Place, Sender } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';

/** Marks a thread that is a forum's topic, and not a message to reply under. */
export const TOPIC = 'topic-';

const User = z.object({
  id: z.int(),
  is_bot: z.boolean().optional(),
  first_name: z.string().optional(),
  last_name: z.string().optional(),
});
const File = z.object({ file_id: z.string(), file_name: z.string().optional() });

const Located = z.object({
  message_id: z.int(),
  chat: z.object({ id: z.int(), type: z.string() }),
  message_thread_id: z.int().optional(),
  is_topic_message: z.boolean().optional(),
});

const Message = Located.extend({
  from: User,
  date: z.int(),
  text: z.string().optional(),
  caption: z.string().optional(),
  /** Any of these marks words that the sender did not type. A server before 7.0 has only the date. */
  forward_origin: z.unknown().optional(),
  forward_date: z.unknown().optional(),
  via_bot: z.unknown().optional(),
  reply_to_message: z.object({ message_id: z.int(), from: User.optional() }).optional(),
  photo: z.array(File).optional(),
  document: File.optional(),
  voice: File.optional(),
  audio: File.optional(),
  video: File.optional(),
  video_note: File.optional(),
  sticker: File.optional(),
  left_chat_member: User.optional(),
  location: z.unknown().optional(),
  contact: z.unknown().optional(),
  poll: z.unknown().optional(),
});
type Message = z.infer<typeof Message>;

/** A group that becomes a supergroup is told so in both chats. */
const Migration = z.union([
  Located.extend({ migrate_to_chat_id: z.int() }).transform(({ chat, migrate_to_chat_id: to }) => ({
    from: String(chat.id),
    to: String(to),
  })),
  Located.extend({ migrate_from_chat_id: z.int() }).transform(
    ({ chat, migrate_from_chat_id: from }) => ({ from: String(from), to: String(chat.id) }),
  ),
]);

const Click = z.object({ id: z.string(), from: User, data: z.string(), message: Located });

/** What is not understood is left out, and the update is still acknowledged. */
export const Update = z.object({
  update_id: z.int(),
  message: z.union([Migration, Message]).optional().catch(undefined),
  callback_query: Click.optional().catch(undefined),
});
export type Update = z.infer<typeof Update>;

export interface Bot {
  id: string;
  username: () => Promise<string>;
}

export async function readUpdate(
  { message, callback_query: click }: Update,
  bot: Bot,
): Promise<Inbound[]> {
  if (click) {
    const [place, sender] = [placeOf(click.message), senderOf(click.from)];
    return [{ kind: 'click', id: `click-${click.id}`, place, sender, value: click.data }];
  }
  if (!message) return [];
  if ('to' in message) return [{ kind: 'move', ...message }];
  if (message.left_chat_member) {
    const userId = String(message.left_chat_member.id);
    return [{ kind: 'leave', conversation: String(message.chat.id), userId }];
  }

  const typed = message.text ?? message.caption ?? '';
  const attachments = attachmentsOf(message);
  // Somebody joined, or a title changed.
  if (typed === '' && attachments.length === 0) return [];

  const envelope = {
    kind: 'message',
    id: String(message.message_id),
    place: placeOf(message),
    sender: senderOf(message.from),
    sentAt: message.date * 1000,
    attachments,
  } as const;
  if (message.forward_origin ?? message.forward_date ?? message.via_bot) {
    return [{ ...envelope, text: typed.trim(), forwarded: true, mentioned: false }];
  }

  const own = typed.includes('@') ? new RegExp(`@${await bot.username()}\\b`, 'gi') : undefined;
  const words = own ? typed.replace(own, '') : typed;
  // In a topic, a message that quotes nothing is given as a reply to the topic's first.
  const quoted =
    message.is_topic_message && message.reply_to_message?.message_id === message.message_thread_id
      ? undefined
      : message.reply_to_message;
  return [
    {
      ...envelope,
      text: withoutSlash(words.trim()),
      mentioned: words !== typed || String(quoted?.from?.id) === bot.id,
      replyTo: quoted && String(quoted.message_id),
    },
  ];
}

/** "/start" is how every chat begins, and a link may add a pairing code to it. */
function withoutSlash(text: string): string {
  if (text === '/start') return 'whoami';
  return text.replace(/^\/start(?= )/, 'pair').replace(/^\/(?=[a-z_]+(\s|$))/i, '');
}

function placeOf({ chat, is_topic_message, message_thread_id }: z.infer<typeof Located>): Place {
  const thread = is_topic_message && message_thread_id ? `${TOPIC}${message_thread_id}` : undefined;
  return { conversation: String(chat.id), thread, group: chat.type !== 'private' };
}

function senderOf({ id, is_bot: bot, first_name, last_name }: z.infer<typeof User>): Sender {
  return {
    id: String(id),
    name: [first_name, last_name].filter(Boolean).join(' ') || undefined,
    bot,
  };
}

function attachmentsOf(message: Message): Attachment[] {
  const files = [
    ['image', message.photo?.at(-1) ?? message.sticker],
    ['file', message.document],
    ['audio', message.voice ?? message.audio],
    ['video', message.video ?? message.video_note],
  ] as const;
  const found = files.flatMap(([kind, file]): Attachment[] =>
    file ? [{ kind, name: file.file_name, ref: file.file_id }] : [],
  );
  return (message.location ?? message.contact ?? message.poll)
    ? [...found, { kind: 'other' }]
    : found;
}
