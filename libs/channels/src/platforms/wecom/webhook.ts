import { hash } from 'node:crypto';
import type { Inbound } from '@onduty/conversations';
import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import type { Hook, HookRequest } from '../../inbound.js';
import { authentic, forged, safeEqual, MALFORMED } from '../kit/signatures.js';
import { ATTACHMENT_KINDS } from './bot-read.js';
import { decipher } from './cipher.js';

/** A message is at most a few kilobytes, and the envelope is parsed before it is verified. */
const MAX_ENVELOPE_BYTES = 100_000;
const RANDOM_BYTES = 16;

// Values stay text, since a MsgId is too large for a number.
const xml = new XMLParser({ parseTagValue: false, processEntities: false });

const Envelope = z.object({ xml: z.object({ Encrypt: z.string() }) });
const Message = z.object({
  xml: z.object({
    FromUserName: z.string(),
    MsgType: z.string(),
    /** An event has none. */
    MsgId: z.string().optional(),
    CreateTime: z.string().optional(),
    Content: z.string().optional(),
    MediaId: z.string().optional(),
    /** Of a voice note, such as amr. */
    Format: z.string().optional(),
    Title: z.string().optional(),
    Url: z.string().optional(),
  }),
});

export function receiveCallback(
  { method, query, body }: HookRequest,
  { token = '', encodingAesKey = '', corpId }: Record<string, string>,
): Hook {
  const ciphertext =
    method === 'GET' ? query.get('echostr')?.replaceAll(' ', '+') : envelopeOf(body);
  const signed = [token, query.get('timestamp') ?? '', query.get('nonce') ?? '', ciphertext ?? ''];
  const expected = hash('sha1', signed.sort().join(''));
  if (!token || !ciphertext || !safeEqual(query.get('msg_signature') ?? '', expected))
    return forged('wrong signature');

  const opened = decrypt(encodingAesKey, ciphertext);
  if (!opened || opened.receiver !== corpId) return forged('wrong EncodingAESKey or corpId');
  if (method === 'GET')
    return { verdict: 'authentic', items: [], reply: { type: 'text/plain', body: opened.text } };

  const message = parseXml(opened.text, Message);
  return message ? authentic(itemsOf(message)) : MALFORMED;
}

function envelopeOf(body: Buffer): string | undefined {
  return body.length > MAX_ENVELOPE_BYTES
    ? undefined
    : parseXml(body.toString(), Envelope)?.xml.Encrypt;
}

function parseXml<Value>(text: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.safeParse(xml.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Random bytes, a length, the text and the receiver's id. */
function decrypt(
  encodingAesKey: string,
  base64: string,
): { text: string; receiver: string } | undefined {
  try {
    const content = decipher(encodingAesKey, Buffer.from(base64, 'base64')).subarray(RANDOM_BYTES);
    const end = 4 + content.readUInt32BE(0);
    return {
      text: content.subarray(4, end).toString(),
      receiver: content.subarray(end).toString(),
    };
  } catch {
    return undefined;
  }
}

function itemsOf({ xml: message }: z.infer<typeof Message>): Inbound[] {
  const { FromUserName: id, MsgType: type, MsgId, Content, Title, Url, Format } = message;
  if (MsgId === undefined) return [];

  const hasWords = type === 'text' || type === 'link';
  return [
    {
      kind: 'message',
      id: MsgId,
      place: { conversation: id, group: false },
      sender: { id },
      text: hasWords ? (Content ?? `${Title ?? ''} ${Url ?? ''}`).trim() : '',
      mentioned: false,
      sentAt: Number(message.CreateTime) * 1000,
      attachments: hasWords
        ? []
        : [
            {
              kind: ATTACHMENT_KINDS.get(type) ?? 'other',
              ref: message.MediaId,
              mediaType: Format && `audio/${Format}`,
            },
          ],
    },
  ];
}
