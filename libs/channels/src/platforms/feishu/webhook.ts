import { createDecipheriv, createHash, hash } from 'node:crypto';
import type { Inbound } from '@onduty/conversations';
import { parseJson } from '@onduty/kernel';
import { z } from 'zod';
import type { Hook, HookRequest } from '../../inbound.js';
import { authentic, forged, headerOf, safeEqual, MALFORMED } from '../kit/signatures.js';
import { FeishuEvent } from './read.js';

const Handshake = z.object({
  type: z.literal('url_verification'),
  token: z.string(),
  challenge: z.string(),
});

/** No age is checked, since a retry may come hours later with its first timestamp. */
export async function receiveEvent(
  request: HookRequest,
  { encryptKey = '', verificationToken = '' }: Record<string, string>,
  read: (event: FeishuEvent) => Promise<Inbound[]>,
): Promise<Hook> {
  const encrypted = parseJson(request.body.toString(), z.object({ encrypt: z.string() }));
  const plaintext = decrypt(encryptKey, encrypted?.encrypt ?? '') ?? '';

  // The handshake is the one request that comes unsigned.
  const handshake = parseJson(plaintext, Handshake);
  if (handshake && safeEqual(handshake.token, verificationToken)) {
    return authentic([], { challenge: handshake.challenge });
  }

  const signed =
    headerOf(request, 'x-lark-request-timestamp') +
    headerOf(request, 'x-lark-request-nonce') +
    encryptKey;
  const expected = createHash('sha256').update(signed).update(request.body).digest('hex');
  if (!encryptKey || !safeEqual(headerOf(request, 'x-lark-signature'), expected))
    return forged('wrong signature');

  const event = parseJson(plaintext, FeishuEvent);
  if (!event) return MALFORMED;
  if (!safeEqual(event.header.token ?? '', verificationToken))
    return forged('wrong verification token');
  return authentic(await read(event), {});
}

export function decrypt(key: string, base64: string): string | undefined {
  const bytes = Buffer.from(base64, 'base64');
  try {
    const cipher = createDecipheriv(
      'aes-256-cbc',
      hash('sha256', key, 'buffer'),
      bytes.subarray(0, 16),
    );
    return Buffer.concat([cipher.update(bytes.subarray(16)), cipher.final()]).toString();
  } catch {
    return undefined;
  }
}
