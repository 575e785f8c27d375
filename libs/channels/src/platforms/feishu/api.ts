import { z } from 'zod';
import type { AccountContext } from '../../platform.js';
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

const RATE_LIMITS = [230020, 99991400];
const MONTHLY_QUOTA = 99991403;
const STILL_SENDING = 230049;
const TOKEN_REFUSED = [99991661, 99991663, 99991664, 99991665];
/** The bot is not switched on. */
const NO_BOT = 230006;

export type FeishuApi = <Body>(
  path: string,
  schema: z.ZodType<Body>,
  json?: object,
  timeoutMs?: number,
) => Promise<{ body: Body } | Failure>;

export function feishuApi(
  settings: Record<string, string>,
  { http, now }: AccountContext,
): FeishuApi {
  const { appId, appSecret, apiUrl = FEISHU_URL } = settings;

  const tokens = new TokenCache(async () => {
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

  return async (path, schema, json, timeoutMs = CALL_TIMEOUT_MS) => {
    const token = await tokens.get();
    if (typeof token !== 'string') return token;

    const url = joinUrl(apiUrl, `/open-apis${path}`);
    const headers = { authorization: `Bearer ${token}` };
    const reply = readReply(await requestJson(http, url, json, { headers, timeoutMs }), Envelope);
    if ('outcome' in reply) return reply;
    if (TOKEN_REFUSED.includes(reply.body.code)) tokens.forget(token);
    if (reply.body.code !== 0) return failureOf(reply);

    const body = schema.safeParse(reply.body).data;
    return body === undefined ? UNREADABLE_REPLY : { body };
  };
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
