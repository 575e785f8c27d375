// DingTalk documents neither a quote nor a chat record. Their fields are those that its own
// command-line client and other bots read, and any of them may be missing.
import { parseJson, type Attachment } from '@onduty/kernel';
import { z } from 'zod';
import { lenient } from '../kit/lenient.js';
import { joined, type Said } from '../kit/quotes.js';

export const CHAT_RECORD = 'chatRecord';

const words = lenient(z.string());

/** In a quote, a piece's words are its `content`. */
const Piece = z.object({ text: words, content: words, downloadCode: words });

const Plain = z.object({
  text: words,
  richText: lenient(z.array(Piece)),
  recognition: words,
  downloadCode: words,
  fileName: words,
});

/** One message of a chat record. Its fields are beside `content`, or in it. */
const Entry = Plain.extend({
  msgType: words,
  senderName: words,
  senderNick: words,
  content: lenient(z.union([z.string().transform((text) => ({ text })), Plain])),
});

/** A list that comes as JSON in a string. */
const encoded = <Item>(item: z.ZodType<Item>) =>
  z.union([z.array(item), z.string().transform((json) => parseJson(json, z.array(item)))]);

export const Content = Plain.extend({ chatRecord: lenient(encoded(Entry)), summary: words });
type Content = z.infer<typeof Content>;

const KINDS = new Map<string, Attachment['kind']>([
  ['picture', 'image'],
  ['audio', 'audio'],
  ['video', 'video'],
  ['file', 'file'],
]);

export function readContent(type: string, content: Content = {}): Said {
  if (type === CHAT_RECORD) return readRecord(content);
  const { text, recognition, richText } = content;
  const pieces = richText?.map((piece) => piece.text ?? piece.content ?? '').join('');
  return {
    text: (text ?? recognition ?? pieces ?? '').trim(),
    attachments: attachmentsOf(type, content),
  };
}

/** A quoted record has only its summary, which is text or a list of lines. */
function readRecord({ chatRecord = [], summary = '' }: Content): Said {
  const record = joined(
    chatRecord.map(({ msgType = 'text', senderName, senderNick, content, ...beside }) => ({
      ...readContent(msgType, { ...beside, ...content }),
      sender: senderName ?? senderNick,
    })),
  );
  const lines = parseJson(summary, z.array(z.string())) ?? [summary];
  return record.text === ''
    ? { text: lines.join('\n').trim(), attachments: record.attachments }
    : record;
}

function attachmentsOf(
  type: string,
  { richText, fileName, downloadCode, recognition }: Content,
): Attachment[] {
  if (type === 'text') return [];
  if (richText) {
    return richText.flatMap(({ downloadCode: ref }): Attachment[] =>
      ref ? [{ kind: 'image', ref, expires: true }] : [],
    );
  }
  const kind = KINDS.get(type) ?? 'other';
  const transcript = recognition || undefined;
  // A download costs a call of the quota, which a voice note that has its words can spare.
  const expires = downloadCode && !transcript ? true : undefined;
  return [{ kind, name: fileName, ref: downloadCode, transcript, expires }];
}
