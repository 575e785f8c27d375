import { z } from 'zod';
import { hmac } from '../platforms/kit/signatures.js';

const base64 = z.base64();

/** Standard Webhooks writes a key in base64, after `whsec_`. Other text is the key as it stands. */
export function signingKey(secret: string): Buffer {
  const encoded = secret.replace(/^whsec_/, '');
  return base64.safeParse(encoded).success ? Buffer.from(encoded, 'base64') : Buffer.from(secret);
}

export function webhookSignature(key: Buffer, id: string, time: string, body: string | Buffer) {
  return `v1,${hmac(key, `${id}.${time}.`, body).toString('base64')}`;
}

export function signatureHeaders(key: Buffer, id: string, body: string, now: number) {
  const timestamp = String(Math.floor(now / 1000));
  const signature = webhookSignature(key, id, timestamp, body);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature };
}
