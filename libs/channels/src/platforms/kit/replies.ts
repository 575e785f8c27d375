import type { IncomingHttpHeaders } from 'node:http';
import type { SendResult } from '@onduty/delivery';
import { parseJson } from '@onduty/kernel';
import type { Http, HttpRequest, HttpResponse, NoResponse } from '@onduty/net';
import { z } from 'zod';

/** A send may need a token first, and both must fit in its time. */
export const TOKEN_TIMEOUT_MS = 3000;
export const CALL_TIMEOUT_MS = 7000;
/** For a call that a webhook's acknowledgement waits for. */
export const HURRIED_TIMEOUT_MS = 1500;

export const QUOTA_USED_UP = "this month's quota of API calls is used up";

const MAX_WAIT_MS = 3_600_000;

export type Failure = Exclude<SendResult, { outcome: 'confirmed' }>;

export interface ApiReply<Body> {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

export const UNREADABLE_REPLY: Failure = { outcome: 'unknown', reason: 'an unreadable reply' };

export const JSON_HEADERS = { 'content-type': 'application/json; charset=utf-8' };

/** A GET if there is no `json`. A form goes as multipart. */
export async function requestJson(http: Http, url: URL, json?: object, options: HttpRequest = {}) {
  if (json instanceof FormData) {
    const encoded = new Response(json);
    const headers = { ...Object.fromEntries(encoded.headers), ...options.headers };
    return http.request(url, {
      ...options,
      headers,
      body: Buffer.from(await encoded.arrayBuffer()),
    });
  }
  const headers = { ...JSON_HEADERS, ...options.headers };
  return http.request(url, { ...options, headers, body: json && JSON.stringify(json) });
}

/** A 5xx, or a reply that is not the platform's, says nothing of what became of the request. */
export function readReply<Body>(
  response: HttpResponse | NoResponse,
  schema: z.ZodType<Body>,
): ApiReply<Body> | Failure {
  if ('outcome' in response) return response;

  const { status, headers } = response;
  const reason = `HTTP ${status}`;
  if (status >= 500) return { outcome: 'unknown', reason };
  const body = parseJson(response.body, schema);
  if (body !== undefined) return { status, headers, body };

  if (status === 429) return rateLimited(headers['retry-after']);
  return status >= 300 ? { outcome: 'not_sent', reason } : UNREADABLE_REPLY;
}

export function rateLimited(seconds: unknown, otherwise = 60): Failure {
  const waitMs = (Number(seconds) > 0 ? Number(seconds) : otherwise) * 1000;
  return {
    outcome: 'not_sent',
    reason: 'rate limited',
    retryAfterMs: Math.min(Math.ceil(waitMs), MAX_WAIT_MS),
  };
}

/**
 * Not a rate limit, since it may last for weeks: it counts as a failure, so that the person's next
 * channel is tried and the manager is alerted. The message is kept for when more has been bought.
 */
export function quotaUsedUp(platform: string, code: string | number): Failure {
  return {
    outcome: 'not_sent',
    reason: `${QUOTA_USED_UP}: error ${code}. Your ${platform} administrator can raise it`,
  };
}

/** Only a short token may enter a reason, which is stored. */
export const errorCode = z
  .string()
  .regex(/^[\w.-]{1,80}$/)
  .catch('an error');

export function joinUrl(base: string, path: string, query: Record<string, string> = {}): URL {
  const url = new URL(base.replace(/(?<!\/)\/+$/, '') + path);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url;
}

/** Keeps the first answer that is one. */
export function remembered<Value>(
  ask: () => Promise<Value | undefined>,
): () => Promise<Value | undefined> {
  let known: Value | undefined;
  return async () => (known ??= await ask());
}
