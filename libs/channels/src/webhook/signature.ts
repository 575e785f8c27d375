import { createHmac } from 'node:crypto';
import { z } from 'zod';

const base64 = z.base64();

/** Standard Webhooks writes a key in base64, after `whsec_`. Other text is the key as it stands. */
export function signingKey(secret: string): Buffer {
  const encoded = secret.replace(/^whsec_/, '');
  return base64.safeParse(encoded).success ? Buffer.from(encoded, 'base64') : Buffer.from(secret);
}

export function signatureHeaders(key: Buffer, id: string, body: string, now: number) {
  const timestamp = String(Math.floor(now / 1000));
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}
