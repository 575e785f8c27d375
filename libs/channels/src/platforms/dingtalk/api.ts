import type { Delivery, SendResult } from '@onduty/delivery';
import type { HttpRequest } from '@onduty/net';
import { z } from 'zod';
import type { AccountContext, UserProfile } from '../../platform.js';
import {
  CALL_TIMEOUT_MS,
  errorCode,
  joinUrl,
  rateLimited,
  readReply,
  requestJson,
  TOKEN_TIMEOUT_MS,
  UNREADABLE_REPLY,
} from '../kit/replies.js';
import { TokenCache, type TokenReply } from '../kit/token-cache.js';
import { toDingtalk } from './content.js';
import { callDingtalk, DINGTALK_URL } from './request.js';

const OLDER_API_URL = 'https://oapi.dingtalk.com';

const RATE_LIMIT = /too\.?(fast|many)|QpsLimit|^Throttling/i;

const TOKEN_REFUSED = /InvalidAuthentication|token\.?(invalid|notExisted)/i;
/** A wrong `robotCode`, or an address that is not on the robot's list. */
const MENDABLE = /robotCode|^ip\.not\.match/;

const Token = z
  .object({ accessToken: z.string(), expireIn: z.number() })
  .partial()
  .extend({ code: errorCode.optional() });
const Sent = z.object({
  code: errorCode.optional(),
  processQueryKey: z.string().nullish(),
  invalidStaffIdList: z.array(z.string()).nullish(),
  flowControlledStaffIdList: z.array(z.string()).nullish(),
});
const User = z.object({
  result: z.object({ name: z.string(), manager_userid: z.string() }).partial(),
});

export class DingtalkApi {
  readonly tokens: TokenCache;

  constructor(
    private readonly settings: Record<string, string>,
    private readonly context: AccountContext,
  ) {
    this.tokens = new TokenCache(() => this.askForToken(), context.now);
  }

  /** Always by the proactive API, which works however long ago the person wrote. */
  async send({ address: { conversation, group }, text }: Delivery): Promise<SendResult> {
    const token = await this.tokens.get();
    if (typeof token !== 'string') return token;

    const { clientId, robotCode = clientId } = this.settings;
    const { type, fields } = toDingtalk(text);
    const message = {
      robotCode,
      msgKey: type === 'text' ? 'sampleText' : 'sampleMarkdown',
      msgParam: JSON.stringify(fields),
    };
    const [path, to] = group
      ? ['/v1.0/robot/groupMessages/send', { openConversationId: conversation }]
      : ['/v1.0/robot/oToMessages/batchSend', { userIds: [conversation] }];

    const reply = await this.call(path, { ...message, ...to }, Sent, {
      headers: { 'x-acs-dingtalk-access-token': token },
      timeoutMs: CALL_TIMEOUT_MS,
    });
    if ('outcome' in reply) return reply;

    const { status, body } = reply;
    if (status !== 401 && !TOKEN_REFUSED.test(body.code ?? '')) return resultOf(status, body);
    this.tokens.forget(token);
    return { outcome: 'not_sent', reason: 'the token has expired' };
  }

  async profile(userid: string): Promise<UserProfile | undefined> {
    const token = await this.tokens.get();
    if (typeof token !== 'string') return undefined;

    const url = joinUrl(this.settings.apiUrl ?? OLDER_API_URL, '/topapi/v2/user/get', {
      access_token: token,
    });
    const reply = readReply(await requestJson(this.context.http, url, { userid }), User);
    return 'outcome' in reply
      ? undefined
      : { name: reply.body.result.name, managerId: reply.body.result.manager_userid };
  }

  private async askForToken(): Promise<TokenReply> {
    const { clientId: appKey, clientSecret: appSecret } = this.settings;
    const reply = await this.call('/v1.0/oauth2/accessToken', { appKey, appSecret }, Token, {
      timeoutMs: TOKEN_TIMEOUT_MS,
    });
    if ('outcome' in reply) return reply;
    const { accessToken: token, expireIn = 0, code = 'an error' } = reply.body;
    return token
      ? { token, lastsMs: expireIn * 1000 }
      : { outcome: 'not_sent', reason: `no token: ${code}` };
  }

  private call<Body>(path: string, json: object, schema: z.ZodType<Body>, options: HttpRequest) {
    const url = joinUrl(this.settings.apiUrl ?? DINGTALK_URL, path);
    return callDingtalk(this.context.http, url, json, schema, options);
  }
}

/** A request that succeeds may still have left its one recipient out. */
function resultOf(status: number, sent: z.infer<typeof Sent>): SendResult {
  const { code, processQueryKey, invalidStaffIdList, flowControlledStaffIdList } = sent;
  if (status === 429 || RATE_LIMIT.test(code ?? '') || flowControlledStaffIdList?.length)
    return rateLimited(undefined);
  if (invalidStaffIdList?.length) return { outcome: 'rejected', reason: 'no such user' };
  if (processQueryKey) return { outcome: 'confirmed', receiptId: processQueryKey };
  if (code === undefined && status < 300) return UNREADABLE_REPLY;
  // A 403 is a missing permission, or an address that is not on the app's list.
  const isMendable = status === 403 || MENDABLE.test(code ?? '');
  return { outcome: isMendable ? 'not_sent' : 'rejected', reason: code ?? `HTTP ${status}` };
}
