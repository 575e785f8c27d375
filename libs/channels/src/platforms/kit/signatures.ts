import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { Hook, HookRequest } from '../../inbound.js';

/** In constant time. Digests have the one length which that needs. */
export function safeEqual(given: string, expected: string): boolean {
  return (
    expected !== '' &&
    timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'))
  );
}

export function hmac(key: string | Buffer, ...parts: (string | Buffer)[]): Buffer {
  const mac = createHmac('sha256', key);
  for (const part of parts) mac.update(part);
  return mac.digest();
}

export function headerOf({ headers }: Pick<HookRequest, 'headers'>, name: string): string {
  return headers[name]?.toString() ?? '';
}

/** False for a time that is no number. */
export function isFresh(toleranceMs: number, time: number, now: number): boolean {
  return Math.abs(now - time) <= toleranceMs;
}

export function authentic<Item>(items: Item[], json?: object): Hook<Item> {
  const reply = json && { type: 'application/json', body: JSON.stringify(json) };
  return { verdict: 'authentic', items, reply };
}

export const forged = (reason: string): Hook<never> => ({ verdict: 'forged', reason });

export const malformed = (reason: string): Hook<never> => ({ verdict: 'malformed', reason });

export const MALFORMED = malformed('The body is not what this platform sends');

/** Slack and GitHub post their JSON either as it is, or as a form's one field. */
export function payloadOf(request: HookRequest): string {
  const body = request.body.toString();
  return body.startsWith('payload=') ? (new URLSearchParams(body).get('payload') ?? '') : body;
}
