import { hash } from 'node:crypto';
import {
  SEND_TIMEOUT_MS,
  type DeliveredFile,
  type Delivery,
  type SendResult,
} from '@onduty/delivery';
import { parseJson } from '@onduty/kernel';
import { z } from 'zod';
import type { Account, AccountContext, DownloadOptions, Finding } from '../../platform.js';
import { bytesOf, formWith, requestFile, unavailable, uploadFailure } from '../kit/files.js';
import { ok, problem, refused } from '../kit/findings.js';
import { textOrMarkdown } from '../kit/markdown.js';
import {
  CALL_TIMEOUT_MS,
  joinUrl,
  readReply,
  requestJson,
  TOKEN_TIMEOUT_MS,
  type Failure,
} from '../kit/replies.js';
import { TokenCache } from '../kit/token-cache.js';
import { appFailureOf, TOKEN_REFUSED, UNTRUSTED_ADDRESS } from './errors.js';
import { receiveCallback } from './webhook.js';

const DUPLICATE_CHECK_SECONDS = 4 * 3600;
const WECOM_URL = 'https://qyapi.weixin.qq.com';

/** The fields that we read, of whichever call. */
const Answer = z
  .object({
    access_token: z.string(),
    expires_in: z.number(),
    msgid: z.string(),
    media_id: z.string(),
    invaliduser: z.string(),
    unlicenseduser: z.string(),
    name: z.string(),
    direct_leader: z.array(z.string()),
  })
  .partial()
  .extend({ errcode: z.int() });

type Call = (
  path: string,
  query: Record<string, string>,
  json?: object,
  signal?: AbortSignal,
) => Promise<z.infer<typeof Answer> | Failure>;

/** A self-built app (自建应用), which hears by webhook. */
export function wecomApp(settings: Record<string, string>, context: AccountContext): Account {
  const { call, download } = wecomApi(settings, context);
  return {
    send: sender(call, Number(settings.agentId)),
    download,
    receive: (request) => Promise.resolve(receiveCallback(request, settings)),
    async profile(userid) {
      const user = await call('/user/get', { userid });
      return 'outcome' in user
        ? undefined
        : { name: user.name, managerId: user.direct_leader?.[0] };
    },
    check: () => check(call, settings),
  };
}

function wecomApi(settings: Record<string, string>, { http, now }: AccountContext) {
  const { corpId = '', secret = '', apiUrl = WECOM_URL } = settings;
  const tokens = new TokenCache(async () => {
    const url = joinUrl(apiUrl, '/cgi-bin/gettoken', { corpid: corpId, corpsecret: secret });
    const response = await requestJson(http, url, undefined, { timeoutMs: TOKEN_TIMEOUT_MS });
    const reply = readReply(response, Answer);
    if ('outcome' in reply) return reply;
    const { errcode, access_token: token, expires_in = 0 } = reply.body;
    return token
      ? { token, lastsMs: expires_in * 1000 }
      : { outcome: 'not_sent', reason: `no token: errcode ${errcode}` };
  }, now);

  const call: Call = async (path, query, json, signal) => {
    const token = await tokens.get();
    if (typeof token !== 'string') return token;

    const url = joinUrl(apiUrl, `/cgi-bin${path}`, { ...query, access_token: token });
    const response = await requestJson(http, url, json, { timeoutMs: CALL_TIMEOUT_MS, signal });
    const reply = readReply(response, Answer);
    if ('outcome' in reply) return reply;
    const { errcode } = reply.body;
    if (TOKEN_REFUSED.includes(errcode)) tokens.forget(token);
    return errcode === 0 ? reply.body : appFailureOf(errcode);
  };

  async function download(media_id: string, options: DownloadOptions): Promise<Uint8Array> {
    const token = await tokens.get();
    if (typeof token !== 'string') throw unavailable(token.reason);

    const url = joinUrl(apiUrl, '/cgi-bin/media/get', { media_id, access_token: token });
    const fetched = await requestFile(http, url.href, options);
    // An error comes under HTTP 200 too, but only a file has a name.
    const refusal = fetched.headers['content-disposition']
      ? undefined
      : parseJson(fetched.bytes.toString(), Answer);
    if (!refusal) return bytesOf(fetched);
    if (TOKEN_REFUSED.includes(refusal.errcode)) tokens.forget(token);
    throw unavailable(`errcode ${refusal.errcode}`);
  }

  return { call, download };
}

function sender(call: Call, agentid: number): Account['send'] {
  /** By delivery, until it has an answer: the duplicate check would not know a second upload. */
  const uploads = new Map<string, string>();

  async function fileOf(id: string, file: DeliveredFile, signal: AbortSignal) {
    let mediaId = uploads.get(id);
    if (mediaId === undefined) {
      const uploaded = await call(
        '/media/upload',
        { type: 'file' },
        formWith('media', file),
        signal,
      );
      if ('outcome' in uploaded) return uploadFailure(uploaded);
      mediaId = uploaded.media_id ?? '';
      uploads.set(id, mediaId);
    }
    return { msgtype: 'file', file: { media_id: mediaId } };
  }

  return async ({ id, address, text, file }: Delivery): Promise<SendResult> => {
    // "@all" would go to everyone, and a bar separates recipients.
    if (address.group || /^@|[|\s]/.test(address.conversation)) {
      return { outcome: 'rejected', reason: 'a WeCom app writes to one person only' };
    }
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const content = file ? await fileOf(id, file, signal) : wordsOf(id, text);
    if ('outcome' in content) return content;

    const message = {
      touser: address.conversation,
      agentid,
      ...content,
      enable_duplicate_check: 1,
      duplicate_check_interval: DUPLICATE_CHECK_SECONDS,
    };
    const result = resultOf(await call('/message/send', {}, message, signal));
    if (result.outcome === 'confirmed' || result.outcome === 'rejected') uploads.delete(id);
    return result;
  };
}

/** The duplicate check compares content, so without a reference two equal reminders would become one. */
function wordsOf(id: string, text: string): { msgtype: string } {
  const reference = hash('sha256', id).slice(0, 6);
  const { type, content } = textOrMarkdown(text);
  return { msgtype: type, [type]: { content: `${content}\n(${reference})` } };
}

function resultOf(sent: z.infer<typeof Answer> | Failure): SendResult {
  if ('outcome' in sent) return sent;
  if (sent.invaliduser || sent.unlicenseduser)
    return { outcome: 'rejected', reason: 'the app cannot reach that user' };
  return sent.msgid
    ? { outcome: 'confirmed', receiptId: sent.msgid }
    : { outcome: 'unknown', reason: 'no message id' };
}

async function check(
  call: Call,
  { agentId = '', encodingAesKey = '' }: Record<string, string>,
): Promise<Finding[]> {
  const key =
    encodingAesKey.length === 43
      ? []
      : [problem('encodingAesKey is not 43 characters long', 'Copy it again from 接收消息.')];
  const agent = await call('/agent/get', { agentid: agentId });
  if (!('outcome' in agent)) return [ok(`Signed in as ${agent.name ?? agentId}`), ...key];

  const isUntrusted = agent.reason === appFailureOf(UNTRUSTED_ADDRESS).reason;
  const fault = isUntrusted
    ? problem(
        "This machine's address is not trusted",
        "Add its public IP address under 企业可信IP on the app's page.",
      )
    : refused(agent.reason, 'corpId, agentId and secret');
  return [fault, ...key];
}
