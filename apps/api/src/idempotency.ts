import { createHmac } from 'node:crypto';
import type { EventData } from '@onduty/kernel';
import type { Caller } from '@onduty/people';
import { Problem } from '@onduty/service';
import { sha256 } from '@onduty/text';

const MAX_KEY_CHARACTERS = 255;

export type Idempotency = NonNullable<EventData<'request.submitted'>['idempotency']>;

export interface HttpRequest {
  method: string;
  url: string;
  headers: { 'idempotency-key'?: string };
  body?: unknown;
  caller: Caller;
}

/**
 * Each caller has keys of their own. The body may hold a secret, so the log gets only a digest of
 * it that cannot be tested without the key.
 */
export function idempotencyOf(request: HttpRequest): Idempotency | undefined {
  const { method, url, headers, body, caller } = request;
  const key = headers['idempotency-key'];
  if (key === undefined || method === 'GET') return undefined;
  if (key === '' || key.length > MAX_KEY_CHARACTERS) {
    throw new Problem(400, `Idempotency-Key: expected 1 to ${MAX_KEY_CHARACTERS} characters`);
  }
  const [path] = url.split('?');
  return {
    key: sha256(JSON.stringify([caller.kind === 'person' ? caller.person : null, key])),
    fingerprint: createHmac('sha256', key)
      .update(JSON.stringify([method, path, body]))
      .digest('hex'),
  };
}

/** A UUID (version 8) for what a request makes, which a repeat of the request can work out again. */
export function idMadeBy(requestId: string): string {
  return sha256(`made by ${requestId}`).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    '$1-$2-8$3-8$4-$5',
  );
}
