import type { Http, HttpRequest } from '@onduty/net';
import { z } from 'zod';
import type { AccountContext, UserProfile } from '../../platform.js';
import {
  CALL_TIMEOUT_MS,
  joinUrl,
  quotaUsedUp,
  rateLimited,
  readReply,
  requestJson,
  TOKEN_TIMEOUT_MS,
  UNREADABLE_REPLY,
  type Failure,
  type ApiReply,
} from '../kit/replies.js';
import { TokenCache } from '../kit/token-cache.js';

export const FEISHU_URL = 'https://open.feishu.cn';

const Envelope = z.looseObject({ code: z.int() });
const Token = z.object({
  code: z.int(),
  tenant_access_token: z.string().optional(),
  expire: z.number().optional(),
});

const User = z.object({
  data: z.object({
    user: z
      .object({ name: z.string(), leader_user_id: z.string(), time_zone: z.string() })
      .partial(),
  }),
});

const RATE_LIMITS = [230020, 99991400];
const MONTHLY_QUOTA = 99991403;
const STILL_SENDING = 230049;
export const TOKEN_REFUSED = [99991661, 99991663, 99991664, 99991665];
/** The bot is not switched on. */
const NO_BOT = 230006;

export type FeishuApi = <Body>(
  path: string,
  schema: z.ZodType<Body>,
  json?: object,
  options?: Pick<HttpRequest, 'timeoutMs' | 'signal' | 'method'>,
) => Promise<{ body: Body } | Failure>;

export function feishuTokens(
  settings: Record<string, string>,
  { http, now }: AccountContext,
): TokenCache {
  const { appId, appSecret, apiUrl = FEISHU_URL } = settings;

  return new TokenCache(async () => {
    const url = joinUrl(apiUrl, '/open-apis/auth/v3/tenant_access_token/internal');
    const json = { app_id: appId, app_secret: appSecret };
    const response = await requestJson(http, url, json, { timeoutMs: TOKEN_TIMEOUT_MS });
    const reply = readReply(response, Token);
    if ('outcome' in reply) return reply;
    const { code, tenant_access_token: token, expire = 0 } = reply.body;
    return code === 0 && token
      ? { token, lastsMs: expire * 1000 }
      : { outcome: 'not_sent', reason: `no token: code ${code}` };
  }, now);
}

export function feishuApi(http: Http, tokens: TokenCache, apiUrl = FEISHU_URL): FeishuApi {
  return async (path, schema, json, options) => {
    const token = await tokens.get();
    if (typeof token !== 'string') return token;

    const url = joinUrl(apiUrl, `/open-apis${path}`);
    const headers = { authorization: `Bearer ${token}` };
    const request = { timeoutMs: CALL_TIMEOUT_MS, ...options, headers };
    const reply = readReply(await requestJson(http, url, json, request), Envelope);
    if ('outcome' in reply) return reply;
    if (TOKEN_REFUSED.includes(reply.body.code)) tokens.forget(token);
    if (reply.body.code !== 0) return failureOf(reply);

    const body = schema.safeParse(reply.body).data;
    return body === undefined ? UNREADABLE_REPLY : { body };
  };
}

export async function profileOf(
  api: FeishuApi,
  userId: string,
  signal?: AbortSignal,
): Promise<UserProfile | undefined> {
  const path = `/contact/v3/users/${encodeURIComponent(userId)}?user_id_type=open_id`;
  const reply = await api(path, User, undefined, { signal });
  if ('outcome' in reply) return undefined;
  const { name, leader_user_id: managerId, time_zone: timezone } = reply.body.data.user;
  return { name, managerId, timezone };
}

/** The code decides, whatever the HTTP status. */
function failureOf({ status, headers, body: { code } }: ApiReply<{ code: number }>): Failure {
  const reason = `code ${code}`;
  if (code === MONTHLY_QUOTA) return quotaUsedUp('Feishu', code);
  if (status === 429 || RATE_LIMITS.includes(code))
    return rateLimited(headers['x-ogw-ratelimit-reset'], 5);
  if (code === STILL_SENDING) return { outcome: 'unknown', reason };
  // The gateway's codes are about tokens, scopes and quotas, which can all be mended.
  const isMendable = code === NO_BOT || String(code).startsWith('99991');
  return { outcome: isMendable ? 'not_sent' : 'rejected', reason };
}
