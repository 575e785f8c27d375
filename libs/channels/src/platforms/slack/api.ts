import type { Http } from '@onduty/net';
import { z } from 'zod';
import type { UserProfile } from '../../platform.js';
import {
  CALL_TIMEOUT_MS,
  errorCode,
  joinUrl,
  JSON_HEADERS,
  rateLimited,
  readReply,
  UNREADABLE_REPLY,
  type Failure,
  type ApiReply,
} from '../kit/replies.js';

const Envelope = z.looseObject({ ok: z.boolean(), error: errorCode });

const User = z.object({
  user: z.object({ real_name: z.string().optional(), tz: z.string().nullish() }),
});

/** Slack says that these may have partly succeeded. */
const IN_DOUBT = ['internal_error', 'fatal_error', 'request_timeout'];
/** An administrator can mend these, and the message then goes. */
const MENDABLE = [
  'invalid_auth',
  'not_authed',
  'token_expired',
  'token_revoked',
  'account_inactive',
  'missing_scope',
  'service_unavailable',
];

interface Call {
  /** Only the methods that write take JSON. */
  json?: object;
  form?: Record<string, string>;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type SlackApi = <Body>(
  method: string,
  schema: z.ZodType<Body>,
  call?: Call,
) => Promise<ApiReply<Body> | Failure>;

export function slackApi(http: Http, token: string, apiUrl = 'https://slack.com'): SlackApi {
  const base = apiUrl.replace(/\/api\/?$/, '');

  return async (method, schema, { json, form, signal, timeoutMs = CALL_TIMEOUT_MS } = {}) => {
    const type = json ? JSON_HEADERS : { 'content-type': 'application/x-www-form-urlencoded' };
    const response = await http.request(joinUrl(base, `/api/${method}`), {
      headers: { ...type, authorization: `Bearer ${token}` },
      body: json ? JSON.stringify(json) : new URLSearchParams(form).toString(),
      timeoutMs,
      signal,
    });
    const reply = readReply(response, Envelope);
    if ('outcome' in reply) return reply;
    if (!reply.body.ok) return failureOf(reply);

    const body = schema.safeParse(reply.body).data;
    return body === undefined ? UNREADABLE_REPLY : { ...reply, body };
  };
}

export async function profileOf(
  api: SlackApi,
  user: string,
  signal?: AbortSignal,
): Promise<UserProfile | undefined> {
  const reply = await api('users.info', User, { form: { user }, signal });
  if ('outcome' in reply) return undefined;
  return { name: reply.body.user.real_name, timezone: reply.body.user.tz ?? undefined };
}

function failureOf({ status, headers, body }: ApiReply<z.infer<typeof Envelope>>): Failure {
  const reason = body.error;
  if (status === 429 || reason === 'ratelimited' || reason === 'rate_limited')
    return rateLimited(headers['retry-after']);
  if (IN_DOUBT.includes(reason)) return { outcome: 'unknown', reason };
  return { outcome: MENDABLE.includes(reason) ? 'not_sent' : 'rejected', reason };
}
