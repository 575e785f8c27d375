import type { SendResult } from '@onduty/delivery';
import { parseJson } from '@onduty/kernel';
import { retryAfterMs, type HttpResponse } from '@onduty/net';
import { z } from 'zod';

const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

const Receipt = z.object({ id: z.union([z.string().regex(/^[\x20-\x7e]{1,256}$/), z.int()]) });

export function sendResultOf({ status, headers, body }: HttpResponse, now: number): SendResult {
  if (status >= 200 && status < 300) return { outcome: 'confirmed', receiptId: receiptIn(body) };
  const reason = `HTTP ${status}`;
  const final = status >= 400 && status < 500 && status !== 408 && status !== 429;
  if (final) return { outcome: 'rejected', reason };
  return { outcome: 'not_sent', reason, retryAfterMs: retryAfter(headers['retry-after'], now) };
}

/** The receiver may name the message, so that replies to it and echoes of it can be told. */
function receiptIn(body: string): string | undefined {
  if (!body.includes('"id"')) return undefined;
  return parseJson(body, Receipt)?.id.toString();
}

function retryAfter(header: string | undefined, now: number): number | undefined {
  const waitMs = retryAfterMs(header ?? '', now) ?? 0;
  return waitMs > 0 ? Math.min(Math.ceil(waitMs), MAX_RETRY_AFTER_MS) : undefined;
}
