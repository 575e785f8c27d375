import { hash } from 'node:crypto';
import type { Delivery, SendResult } from '@onduty/delivery';
import { z } from 'zod';
import type { Account, AccountContext, Finding } from '../../platform.js';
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

/** The fields that we read, of whichever call. */
const Answer = z
  .object({
    access_token: z.string(),
    expires_in: z.number(),
    msgid: z.string(),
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
) => Promise<z.infer<typeof Answer> | Failure>;

/** A self-built app (自建应用), which hears by webhook. */
export function wecomApp(settings: Record<string, string>, context: AccountContext): Account {
  const call = wecomApi(settings, context);
  return {
    send: (delivery) => send(call, Number(settings.agentId), delivery),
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

function wecomApi(settings: Record<string, string>, { http, now }: AccountContext): Call {
  const { corpId = '', secret = '', apiUrl = 'https://qyapi.weixin.qq.com' } = settings;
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

  return async (path, query, json) => {
    const token = await tokens.get();
    if (typeof token !== 'string') return token;

    const url = joinUrl(apiUrl, `/cgi-bin${path}`, { ...query, access_token: token });
    const response = await requestJson(http, url, json, { timeoutMs: CALL_TIMEOUT_MS });
    const reply = readReply(response, Answer);
    if ('outcome' in reply) return reply;
    const { errcode } = reply.body;
    if (TOKEN_REFUSED.includes(errcode)) tokens.forget(token);
    return errcode === 0 ? reply.body : appFailureOf(errcode);
  };
}

async function send(
  call: Call,
  agentid: number,
  { id, address, text }: Delivery,
): Promise<SendResult> {
  // "@all" would go to everyone, and a bar separates recipients.
  if (address.group || /^@|[|\s]/.test(address.conversation)) {
    return { outcome: 'rejected', reason: 'a WeCom app writes to one person only' };
  }

  // The duplicate check compares content, so without this two equal reminders would become one.
  const reference = hash('sha256', id).slice(0, 6);
  const { type, content } = textOrMarkdown(text);
  const message = {
    touser: address.conversation,
    agentid,
    msgtype: type,
    [type]: { content: `${content}\n(${reference})` },
    enable_duplicate_check: 1,
    duplicate_check_interval: DUPLICATE_CHECK_SECONDS,
  };
  const sent = await call('/message/send', {}, message);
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
