import type { Inbound } from '@onduty/conversations';
import type { Attachment } from '@onduty/kernel';
import { z } from 'zod';

const Words = z.object({ content: z.string() }).optional();
const Part = z.object({ msgtype: z.string(), text: Words, voice: Words });

/** `response_url` and a file's link and key are left out: they are credentials, and expire. */
const Message = Part.extend({
  msgid: z.string(),
  chattype: z.enum(['single', 'group']),
  chatid: z.string().optional(),
  from: z.object({ userid: z.string() }),
  create_time: z.number().optional(),
  mixed: z.object({ msg_item: z.array(Part) }).optional(),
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

  const parts = message.mixed?.msg_item ?? [message];
  // WeCom transcribes a voice note itself.
  const words = parts.flatMap(({ text, voice }) => (text ?? voice)?.content ?? []).join('\n');
  return [
    {
      kind: 'message',
      id: message.msgid,
      place: { conversation, group },
      sender: { id: message.from.userid },
      text: (group ? withoutMention(words, botName) : words).trim(),
      // A group delivers nothing else.
      mentioned: group,
      sentAt: message.create_time && message.create_time * 1000,
      attachments: parts
        .filter(({ msgtype }) => msgtype !== 'text')
        .map(({ msgtype }) => ({ kind: ATTACHMENT_KINDS.get(msgtype) ?? 'other' })),
    },
  ];
}

/** A mention is plain text, and WeCom never gives the bot's name. Without that, it is the first. */
function withoutMention(text: string, botName: string | undefined): string {
  const isNamed = botName !== undefined && text.includes(`@${botName}`);
  return text.replace(isNamed ? `@${botName}` : MENTION, '');
}
