import type { Inbound, InboundMessage } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import { quoting, type Said } from '../kit/quotes.js';

const Words = z.object({ content: z.string() }).optional();
const Media = lenient(z.object({ url: z.string(), aeskey: z.string() }));
const Part = z.object({
  msgtype: z.string(),
  text: Words,
  voice: Words,
  image: Media,
  file: Media,
  video: Media,
});
const Content = Part.extend({ mixed: z.object({ msg_item: z.array(Part) }).optional() });

/** `response_url` is left out: it is a credential, and expires. */
const Message = Content.extend({
  msgid: z.string(),
  chattype: z.enum(['single', 'group']),
  chatid: z.string().optional(),
  from: z.object({ userid: z.string() }),
  create_time: z.number().optional(),
  /** It has neither an id nor a sender. */
  quote: lenient(Content),
});

export const ATTACHMENT_KINDS = new Map<string, Attachment['kind']>([
  ['image', 'image'],
  ['voice', 'audio'],
  ['video', 'video'],
  ['file', 'file'],
]);

/** The "@" of an e-mail address is none. */
const MENTION = /(?<![\w.])@\S{1,200}/;

export function readBotMessage(body: unknown, botName: string | undefined): Inbound[] {
  const message = Message.safeParse(body).data;
  const group = message?.chattype === 'group';
  const conversation = group ? message.chatid : message?.from.userid;
  if (!message || !conversation) return [];

  const { text, attachments } = readContent(message);
  const own: InboundMessage = {
    kind: 'message',
    id: message.msgid,
    place: { conversation, group },
    sender: { id: message.from.userid },
    text: (group ? withoutMention(text, botName) : text).trim(),
    // A group delivers nothing else.
    mentioned: group,
    sentAt: message.create_time && message.create_time * 1000,
    attachments,
  };
  return [quoting(own, message.quote && readContent(message.quote))];
}

function readContent(content: z.infer<typeof Content>): Said {
  const parts = content.mixed?.msg_item ?? [content];
  // WeCom transcribes a voice note itself.
  const words = parts.flatMap(({ text, voice }) => (text ?? voice)?.content ?? []);
  return {
    text: words.join('\n').trim(),
    attachments: parts.filter(({ msgtype }) => msgtype !== 'text').map(attachmentOf),
  };
}

/** A link is good for five minutes, and its key opens nothing else. */
function attachmentOf({ msgtype, voice, image, file, video }: z.infer<typeof Part>): Attachment {
  const kind = ATTACHMENT_KINDS.get(msgtype) ?? 'other';
  const media = image ?? file ?? video;
  if (media) return { kind, ref: `${media.aeskey} ${media.url}`, expires: true };
  return { kind, transcript: voice?.content || undefined };
}

/** A mention is plain text, and WeCom never gives the bot's name. Without that, it is the first. */
function withoutMention(text: string, botName: string | undefined): string {
  const isNamed = botName !== undefined && text.includes(`@${botName}`);
  return text.replace(isNamed ? `@${botName}` : MENTION, '');
}
