// Reasons are stored in the log, so they are put together here and never quote an error.
import { STATUS_CODES } from 'node:http';
import type { FailureCause } from '@onduty/kernel';
import { retryAfterMs } from '@onduty/net';
import { z } from 'zod';
import type { Health } from './breaker.js';
import { NO_TOOLS } from './providers/dialect.js';
import type { Transport } from './transport.js';

export interface CallFailure {
  reason: string;
  cause?: FailureCause;
  health: Health;
  /** The model may have done the work, for all that nothing came of it. */
  mayBeBilled: boolean;
}

/** These blame the request, so one long conversation cannot open the breaker for all the others. */
const REJECTIONS = [400, 413, 422];

/** How Azure, OpenAI, Qwen and DeepSeek say that their filter stopped a request. */
export const FILTERED =
  /content_filter|content_policy|data_?inspection_?failed|content exists risk/i;

/** Servers agree neither on a status for these, nor on a code. The first that matches counts. */
const DIAGNOSES: { cause: FailureCause; said: RegExp; means: string }[] = [
  { cause: 'no-tools', said: NO_TOOLS, means: 'the model cannot call tools' },
  {
    cause: 'context',
    said: /context[_ ](length|size|window)|maximum (model|context) length|(prompt|input) is too long|input (length|token count)|token limit/i,
    means: "the prompt does not fit in the model's context",
  },
  {
    cause: 'no-such-model',
    said: /model_not_found|404 model: |(unknown|invalid|no such) model|model\b.*(not (be )?(found|exist)|deprecated|decommissioned|retired|no longer)|supported api model names/is,
    means: 'the model has been retired, or the server has none of that name',
  },
];

const ClientError = z.object({ message: z.string(), code: z.unknown().optional() });
const NetworkError = z.object({ cause: z.object({ code: z.string().regex(/^[A-Z_]{1,40}$/) }) });
const BROKEN_AFTER_CONNECTING = ['ECONNRESET', 'UND_ERR_SOCKET', 'UND_ERR_HEADERS_TIMEOUT'];

/** What the server said against the request, if it answered with an error. Only to be matched, not kept. */
export function complaintOf(error: unknown, { response }: Transport): string {
  const { data } = ClientError.safeParse(error);
  if (data === undefined || response === undefined || response.ok) return '';
  // LangChain's link to its own help says MODEL_NOT_FOUND after any 404.
  return `${String(data.code)} ${data.message.replace(/Troubleshooting URL.*/s, '')}`;
}

export function callFailureOf(
  { response, networkError }: Transport,
  complaint: string,
  now: number,
): CallFailure {
  if (response?.ok) {
    return { reason: 'the response could not be read', health: { is: 'down' }, mayBeBilled: true };
  }
  if (response !== undefined) {
    const { status, headers } = response;
    const health: Health = REJECTIONS.includes(status)
      ? { is: 'unknown' }
      : { is: 'down', retryAfterMs: retryAfterMs(headers.get('retry-after') ?? '', now) };
    return { ...diagnose(status, complaint), health, mayBeBilled: false };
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

function diagnose(status: number, complaint: string): Pick<CallFailure, 'reason' | 'cause'> {
  const reason = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 401) return { reason, cause: 'credentials' };
  // A rate limit is often put in tokens too.
  const found = status === 429 ? undefined : DIAGNOSES.find(({ said }) => said.test(complaint));
  return found ? { reason: `${reason}: ${found.means}`, cause: found.cause } : { reason };
}
