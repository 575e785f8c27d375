import type { Inbound, InboundMessage, Place, Sender } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import { quoting, type Said } from '../kit/quotes.js';

/** Marks a thread that is a forum's topic, and not a message to reply under. */
export const TOPIC = 'topic-';

const User = z.object({
  id: z.int(),
  is_bot: z.boolean().optional(),
  first_name: z.string().optional(),
  last_name: z.string().optional(),
});
const File = z.object({
  file_id: z.string(),
  file_name: z.string().optional(),
  mime_type: z.string().optional(),
  file_size: z.int().optional(),
});
const Titled = z.object({ title: z.string().optional() });
/** Who first wrote a message that was forwarded, or is quoted from another chat. */
const Origin = z
  .object({ sender_user: User, sender_user_name: z.string(), sender_chat: Titled, chat: Titled })
  .partial();

const Located = z.object({
  message_id: z.int(),
  chat: z.object({ id: z.int(), type: z.string() }),
  message_thread_id: z.int().optional(),
  is_topic_message: z.boolean().optional(),
});

const Content = z.object({
  text: z.string().optional(),
  caption: z.string().optional(),
  photo: z.array(File).optional(),
  document: File.optional(),
  voice: File.optional(),
  audio: File.optional(),
  video: File.optional(),
  video_note: File.optional(),
  sticker: File.optional(),
  location: z.unknown().optional(),
  contact: z.unknown().optional(),
  poll: z.unknown().optional(),
});
type Content = z.infer<typeof Content>;

const Message = Located.extend(Content.shape).extend({
  from: User,
  date: z.int(),
  /** Any of these marks words that the sender did not type. A server before 7.0 has only the date. */
  forward_origin: z.unknown().optional(),
  forward_date: z.unknown().optional(),
  via_bot: z.unknown().optional(),
  reply_to_message: lenient(
    Content.extend({
      message_id: z.int(),
      from: User.optional(),
      sender_chat: Titled.optional(),
      forward_origin: lenient(Origin),
    }),
  ),
  /** A message of another chat, whose words come only in `quote`. */
  external_reply: lenient(Content.extend({ origin: Origin })),
  /** The part of the message that the sender picked out. */
  quote: lenient(z.object({ text: z.string() })),
  left_chat_member: User.optional(),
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
  message: lenient(z.union([Migration, Message])),
  edited_message: lenient(Message),
  callback_query: lenient(Click),
});
export type Update = z.infer<typeof Update>;

export interface Bot {
  id: string;
  username: () => Promise<string>;
}

export async function readUpdate(
  { message, edited_message: edited, callback_query: click }: Update,
  bot: Bot,
): Promise<Inbound[]> {
  if (click) {
    const [place, sender] = [placeOf(click.message), senderOf(click.from)];
    return [{ kind: 'click', id: `click-${click.id}`, place, sender, value: click.data }];
  }
  if (edited) return editsIn(edited, bot);
  if (!message) return [];
  if ('to' in message) return [{ kind: 'move', ...message }];
  if (message.left_chat_member) {
    const userId = String(message.left_chat_member.id);
    return [{ kind: 'leave', conversation: String(message.chat.id), userId }];
  }

  const said = await messageOf(message, bot);
  return said ? [said] : [];
}

async function messageOf(message: Message, bot: Bot): Promise<InboundMessage | undefined> {
  const typed = message.text ?? message.caption ?? '';
  const attachments = attachmentsOf(message);
  // Somebody joined, or a title changed.
  if (typed === '' && attachments.length === 0) return undefined;

  const envelope = {
    kind: 'message',
    id: String(message.message_id),
    place: placeOf(message),
    sender: senderOf(message.from),
    sentAt: message.date * 1000,
    attachments,
  } as const;
  if (message.forward_origin ?? message.forward_date ?? message.via_bot) {
    return { ...envelope, text: typed.trim(), forwarded: true, mentioned: false };
  }

  const own = typed.includes('@') ? new RegExp(`@${await bot.username()}\\b`, 'gi') : undefined;
  const words = own ? typed.replace(own, '') : typed;
  const parent = parentOf(message);
  const said = {
    ...envelope,
    text: withoutSlash(words.trim()),
    mentioned: words !== typed || String(parent?.from?.id) === bot.id,
    replyTo: parent && String(parent.message_id),
  };
  return quoting(said, quotedIn(message));
}

/** A live location is "edited" with each step. */
async function editsIn(edited: Message, bot: Bot): Promise<Inbound[]> {
  const message = edited.location ? undefined : await messageOf(edited, bot);
  if (!message || message.forwarded) return [];
  const { id, place, sender, text } = message;
  return [{ kind: 'edit', id, place, sender, text }];
}

/** In a topic, a message that quotes nothing is given as a reply to the topic's first. */
function parentOf({ is_topic_message, message_thread_id, reply_to_message: parent }: Message) {
  return is_topic_message && parent?.message_id === message_thread_id ? undefined : parent;
}

function quotedIn(message: Message): Said | undefined {
  const { external_reply: external, quote } = message;
  const parent = parentOf(message);
  const content = parent ?? external;
  if (!content) return undefined;
  const origin = parent?.forward_origin ??
    external?.origin ?? { sender_user: parent?.from, sender_chat: parent?.sender_chat };
  return {
    text: (quote?.text ?? content.text ?? content.caption ?? '').trim(),
    sender: nameOf(origin),
    attachments: attachmentsOf(content),
  };
}

function nameOf({
  sender_user: user,
  sender_user_name,
  sender_chat,
  chat,
}: z.infer<typeof Origin>) {
  return (sender_chat ?? chat)?.title ?? sender_user_name ?? (user && senderOf(user).name);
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

function attachmentsOf(message: Content): Attachment[] {
  const photo = message.photo?.at(-1);
  const files = [
    // Telegram makes a JPEG of every photo.
    ['image', photo ? { ...photo, mime_type: 'image/jpeg' } : message.sticker],
    ['file', message.document],
    ['audio', message.voice ?? message.audio],
    ['video', message.video ?? message.video_note],
  ] as const;
  const found = files.flatMap(([kind, file]): Attachment[] =>
    file
      ? [
          {
            kind,
            name: file.file_name,
            ref: file.file_id,
            mediaType: file.mime_type,
            size: file.file_size,
          },
        ]
      : [],
  );
  return (message.location ?? message.contact ?? message.poll)
    ? [...found, { kind: 'other' }]
    : found;
}
