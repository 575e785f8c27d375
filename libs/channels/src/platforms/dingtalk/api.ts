import { extname } from 'node:path';
import {
  SEND_TIMEOUT_MS,
  type DeliveredFile,
  type Delivery,
  type SendResult,
} from '@onduty/delivery';
import type { Address } from '@onduty/kernel';
import type { HttpRequest } from '@onduty/net';
import { z } from 'zod';
import type { AccountContext, DownloadOptions, TypingShown, UserProfile } from '../../platform.js';
import { bytesOf, formWith, requestFile, unavailable, uploadFailure } from '../kit/files.js';
import {
  CALL_TIMEOUT_MS,
  errorCode,
  joinUrl,
  rateLimited,
  readReply,
  requestJson,
  TOKEN_TIMEOUT_MS,
  UNREADABLE_REPLY,
  type ApiReply,
  type Failure,
} from '../kit/replies.js';
import { TokenCache, type TokenReply } from '../kit/token-cache.js';
import { toDingtalk } from './content.js';
import { callDingtalk, DINGTALK_URL } from './request.js';

const OLDER_API_URL = 'https://oapi.dingtalk.com';

const RATE_LIMIT = /too\.?(fast|many)|QpsLimit|^Throttling/i;

const TOKEN_REFUSED = /InvalidAuthentication|token\.?(invalid|notExisted)/i;
/** A wrong `robotCode`, or an address that is not on the robot's list. */
const MENDABLE = /robotCode|^ip\.not\.match/;

const MESSAGE_KEYS = { text: 'sampleText', markdown: 'sampleMarkdown', file: 'sampleFile' };

/** The older API's numbers for a token that it refuses. */
const OLDER_TOKEN_REFUSED = [40014, 42001];

/** The reaction that DingTalk's own connector for agents shows. */
const THINKING = {
  emotionId: '2659900',
  emotionName: '🤔思考中',
  text: '🤔思考中',
  backgroundId: 'im_bg_1',
};

const Coded = z.object({ code: errorCode.optional() });
const Link = Coded.extend({ downloadUrl: z.string().optional() });
const Uploaded = z.object({ errcode: z.int(), media_id: z.string().optional() });
const Token = z
  .object({ accessToken: z.string(), expireIn: z.number() })
  .partial()
  .extend({ code: errorCode.optional() });
const Sent = Coded.extend({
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
  async send({ address: { conversation, group }, text, file }: Delivery): Promise<SendResult> {
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const shown = file ? await this.upload(file, signal) : toDingtalk(text);
    if ('outcome' in shown) return shown;

    const message = { msgKey: MESSAGE_KEYS[shown.type], msgParam: JSON.stringify(shown.fields) };
    const [path, to] = group
      ? ['/groupMessages/send', { openConversationId: conversation }]
      : ['/oToMessages/batchSend', { userIds: [conversation] }];
    const reply = await this.asRobot(path, { ...message, ...to }, Sent, signal);
    return 'outcome' in reply ? reply : resultOf(reply.status, reply.body);
  }

  async download(downloadCode: string, options: DownloadOptions): Promise<Uint8Array> {
    const reply = await this.asRobot(
      '/messageFiles/download',
      { downloadCode },
      Link,
      options.signal,
    );
    if ('outcome' in reply) throw unavailable(reply.reason);
    const { downloadUrl, code = `HTTP ${reply.status}` } = reply.body;
    if (downloadUrl === undefined) throw unavailable(code);
    return bytesOf(await requestFile(this.context.http, downloadUrl, options));
  }

  async react({ chat, conversation }: Address, openMsgId: string): Promise<TypingShown> {
    const reaction = {
      openMsgId,
      openConversationId: chat ?? conversation,
      emotionType: 2,
      emotionName: THINKING.emotionName,
      textEmotion: THINKING,
    };
    const reply = await this.asRobot('/emotion/reply', reaction, Coded);
    const mayBeShown = 'outcome' in reply ? reply.outcome === 'unknown' : reply.status === 200;
    return mayBeShown ? { hide: () => this.asRobot('/emotion/recall', reaction, Coded) } : {};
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

  private async upload(
    file: DeliveredFile,
    signal: AbortSignal,
  ): Promise<{ type: 'file'; fields: object } | Failure> {
    const token = await this.tokens.get();
    if (typeof token !== 'string') return token;

    const query = { access_token: token, type: 'file' };
    const url = joinUrl(this.settings.apiUrl ?? OLDER_API_URL, '/media/upload', query);
    const options = { timeoutMs: CALL_TIMEOUT_MS, signal };
    const reply = await callDingtalk(
      this.context.http,
      url,
      formWith('media', file),
      Uploaded,
      options,
    );
    if ('outcome' in reply) return uploadFailure(reply);

    const { errcode, media_id: mediaId } = reply.body;
    if (OLDER_TOKEN_REFUSED.includes(errcode)) return this.expired(token);
    if (!mediaId) return { outcome: 'rejected', reason: `errcode ${errcode}` };
    const fields = { mediaId, fileName: file.name, fileType: extname(file.name).slice(1) };
    return { type: 'file', fields };
  }

  private async asRobot<Body extends z.infer<typeof Coded>>(
    path: string,
    json: object,
    schema: z.ZodType<Body>,
    signal?: AbortSignal,
  ): Promise<ApiReply<Body> | Failure> {
    const token = await this.tokens.get();
    if (typeof token !== 'string') return token;

    const { clientId, robotCode = clientId } = this.settings;
    const reply = await this.call(`/v1.0/robot${path}`, { robotCode, ...json }, schema, {
      headers: { 'x-acs-dingtalk-access-token': token },
      timeoutMs: CALL_TIMEOUT_MS,
      signal,
    });
    if ('outcome' in reply) return reply;
    const isRefused = reply.status === 401 || TOKEN_REFUSED.test(reply.body.code ?? '');
    return isRefused ? this.expired(token) : reply;
  }

  private expired(token: string): Failure {
    this.tokens.forget(token);
    return { outcome: 'not_sent', reason: 'the token has expired' };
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
