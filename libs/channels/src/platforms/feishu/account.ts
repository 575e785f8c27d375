import type { Delivery, SendResult } from '@onduty/delivery';
import { z } from 'zod';
import type { Account, AccountContext, Finding } from '../../platform.js';
import { ok, problem, refused, warning } from '../kit/findings.js';
import { HURRIED_TIMEOUT_MS, remembered } from '../kit/replies.js';
import { feishuApi, type FeishuApi } from './api.js';
import { holdConnection, endpointOf } from './connection.js';
import { toFeishuCard, toFeishu } from './content.js';
import { readEvent, type FeishuEvent } from './read.js';
import { receiveEvent } from './webhook.js';

const Bot = z.object({ bot: z.object({ open_id: z.string(), app_name: z.string().optional() }) });
const Sent = z.object({ data: z.object({ message_id: z.string().min(1) }) });
const User = z.object({
  data: z.object({
    user: z
      .object({ name: z.string(), leader_user_id: z.string(), time_zone: z.string() })
      .partial(),
  }),
});
const Scopes = z.object({
  data: z.object({ scopes: z.array(z.object({ scope_name: z.string(), grant_status: z.int() })) }),
});

/** Any one of each will do. */
const NEEDED_SCOPES = [
  ['im:message:send_as_bot', 'im:message'],
  ['im:message.p2p_msg:readonly', 'im:message.p2p_msg'],
  ['im:message.group_at_msg:readonly', 'im:message.group_at_msg', 'im:message.group_msg'],
];

export function feishuAccount(settings: Record<string, string>, context: AccountContext): Account {
  const api = feishuApi(settings, context);
  const askBotId = remembered(async () => {
    const reply = await api('/bot/v3/info', Bot, undefined, HURRIED_TIMEOUT_MS);
    return 'outcome' in reply ? undefined : reply.body.bot.open_id;
  });
  // Without it a mention would be missed, so the event is left to come again.
  const botId = async () =>
    (await askBotId()) ?? Promise.reject(new Error("cannot learn the bot's id"));
  const read = (event: FeishuEvent) => readEvent(event, botId);

  return {
    send: (delivery) => send(api, delivery),
    receive: (request) => receiveEvent(request, settings, read),
    async connect(listener) {
      const url = await endpointOf(context.http, settings);
      if (typeof url !== 'string') throw new Error(url.reason);
      await holdConnection(url, listener, read);
    },
    async profile(userId) {
      const reply = await api(
        `/contact/v3/users/${encodeURIComponent(userId)}?user_id_type=open_id`,
        User,
      );
      if ('outcome' in reply) return undefined;
      const { name, leader_user_id: managerId, time_zone: timezone } = reply.body.data.user;
      return { name, managerId, timezone };
    },
    check: () => check(api),
  };
}

async function send(
  api: FeishuApi,
  { id: uuid, address, text, buttons }: Delivery,
): Promise<SendResult> {
  const { conversation, thread, group } = address;
  const { type, content } = buttons ? toFeishuCard(text, buttons, group) : toFeishu(text);
  const message = { msg_type: type, content: JSON.stringify(content), uuid };

  const reply = await (thread === undefined
    ? api(`/im/v1/messages?receive_id_type=${group ? 'chat_id' : 'open_id'}`, Sent, {
        ...message,
        receive_id: conversation,
      })
    : api(`/im/v1/messages/${encodeURIComponent(thread)}/reply`, Sent, {
        ...message,
        reply_in_thread: true,
      }));
  return 'outcome' in reply
    ? reply
    : { outcome: 'confirmed', receiptId: reply.body.data.message_id };
}

async function check(api: FeishuApi): Promise<Finding[]> {
  const bot = await api('/bot/v3/info', Bot);
  if ('outcome' in bot)
    return [refused(bot.reason, 'appId and appSecret, and that the app has a bot')];
  const signedIn = ok(`Signed in as ${bot.body.bot.app_name ?? bot.body.bot.open_id}`);

  const fix = 'Add them under Permissions & Scopes, and publish a new version.';
  const scopes = await api('/application/v6/scopes', Scopes);
  if ('outcome' in scopes)
    return [
      signedIn,
      warning(`The scopes cannot be listed (${scopes.reason})`, 'Compare them with the guide.'),
    ];
  const granted = scopes.body.data.scopes
    .filter(({ grant_status }) => grant_status === 1)
    .map(({ scope_name }) => scope_name);
  const missing = NEEDED_SCOPES.filter(
    (anyOf) => !anyOf.some((scope) => granted.includes(scope)),
  ).map(([scope]) => scope);
  return missing.length > 0
    ? [signedIn, problem(`The scopes ${missing.join(', ')} are missing`, fix)]
    : [signedIn];
}
