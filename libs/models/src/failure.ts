// Reasons are stored in the log, so they are put together here and never quote an error.
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import type { Health } from './breaker.js';
import type { Transport } from './transport.js';

export interface Failure {
  reason: string;
  health: Health;
  /** The model may have done the work, for all that nothing came of it. */
  mayBeBilled: boolean;
}

/** These blame the request, so one long conversation cannot open the breaker for all the others. */
const REJECTIONS = [400, 413, 422];

/** How Azure, OpenAI, Qwen and DeepSeek say that their filter stopped a request. */
const FILTERED = /content_filter|content_policy|data_?inspection_?failed|content exists risk/i;

const ClientError = z.object({ message: z.string(), code: z.unknown().optional() });
const NetworkError = z.object({ cause: z.object({ code: z.string().regex(/^[A-Z_]{1,40}$/) }) });
const BROKEN_AFTER_CONNECTING = ['ECONNRESET', 'UND_ERR_SOCKET', 'UND_ERR_HEADERS_TIMEOUT'];

/** What the server said against the request, if it rejected it. Only to be matched, not kept. */
export function complaintOf(error: unknown, { response }: Transport): string {
  const { data } = ClientError.safeParse(error);
  if (data === undefined || !REJECTIONS.includes(response?.status ?? 0)) return '';
  return `${String(data.code)} ${data.message}`;
}

export function isFiltered(complaint: string): boolean {
  return FILTERED.test(complaint);
}

export function failureOf({ response, networkError }: Transport, now: number): Failure {
  if (response?.ok) {
    return { reason: 'the response could not be read', health: { is: 'down' }, mayBeBilled: true };
  }
  if (response !== undefined) {
    const { status, headers } = response;
    const health: Health = REJECTIONS.includes(status)
      ? { is: 'unknown' }
      : { is: 'down', retryAfterMs: retryAfterMs(headers.get('retry-after') ?? '', now) };
    return {
      reason: `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim(),
      health,
      mayBeBilled: false,
    };
  }
  if (networkError === undefined) {
    const reason = 'the client could not build the request';
    return { reason, health: { is: 'unknown' }, mayBeBilled: false };
  }
  const code = NetworkError.safeParse(networkError).data?.cause.code ?? 'unknown cause';
  return {
    reason: `the connection failed (${code})`,
    health: { is: 'down' },
    mayBeBilled: BROKEN_AFTER_CONNECTING.includes(code),
  };
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string, now: number): number | undefined {
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : ms;
}
