import { SEND_TIMEOUT_MS, type Delivery, type Edit, type SendResult } from '@onduty/delivery';
import { z } from 'zod';
import type { Account, AccountContext, Finding, Typing } from '../../platform.js';
import { ok, problem, refused, warning } from '../kit/findings.js';
import { HURRIED_TIMEOUT_MS, remembered } from '../kit/replies.js';
import { feishuApi, feishuTokens, profileOf, type FeishuApi } from './api.js';
import { holdConnection, endpointOf } from './connection.js';
import { toFeishuCard, toFeishu } from './content.js';
import { downloader, upload } from './files.js';
import { withQuoted } from './quoted.js';
import { readEvent, type FeishuEvent } from './read.js';
import { receiveEvent } from './webhook.js';

const Bot = z.object({ bot: z.object({ open_id: z.string(), app_name: z.string().optional() }) });
const Sent = z.object({ data: z.object({ message_id: z.string().min(1) }) });
const Reaction = z.object({ data: z.object({ reaction_id: z.string() }) });
const Scopes = z.object({
  data: z.object({ scopes: z.array(z.object({ scope_name: z.string(), grant_status: z.int() })) }),
});

/** Any one of each will do. */
const NEEDED_SCOPES = [
  ['im:message:send_as_bot', 'im:message'],
  ['im:message.p2p_msg:readonly', 'im:message.p2p_msg'],
  ['im:message.group_at_msg:readonly', 'im:message.group_at_msg', 'im:message.group_msg'],
];
/** What cannot be done without one of these. */
const USEFUL_SCOPES = {
  'quotes, forwards and attachments cannot be read': ['im:message:readonly', 'im:message'],
  'files cannot be sent': ['im:resource', 'im:resource:upload'],
  'nothing shows that it is working on a message': [
    'im:message.reactions:write_only',
    'im:message',
  ],
};

export function feishuAccount(settings: Record<string, string>, context: AccountContext): Account {
  const tokens = feishuTokens(settings, context);
  const api = feishuApi(context.http, tokens, settings.apiUrl);
  const askBotId = remembered(async () => {
    const reply = await api('/bot/v3/info', Bot, undefined, { timeoutMs: HURRIED_TIMEOUT_MS });
    return 'outcome' in reply ? undefined : reply.body.bot.open_id;
  });
  // Without it a mention would be missed, so the event is left to come again.
  const botId = async () =>
    (await askBotId()) ?? Promise.reject(new Error("cannot learn the bot's id"));
  const read = (event: FeishuEvent) => readEvent(event, botId);

  return {
    send: (delivery) => send(api, delivery),
    edit: (change) => edit(api, change),
    download: downloader(context.http, tokens, settings.apiUrl),
    fetchQuoted: (message) => withQuoted(api, message),
    typing: reaction(api),
    receive: (request) => receiveEvent(request, settings, read),
    async connect(listener) {
      const url = await endpointOf(context.http, settings);
      if (typeof url !== 'string') throw new Error(url.reason);
      await holdConnection(url, listener, read);
    },
    profile: (userId) => profileOf(api, userId),
    check: () => check(api),
  };
}

/** Feishu has no typing for a bot, but an emoji of it. */
function reaction(api: FeishuApi): Typing {
  return {
    isMetered: true,
    async show(_address, messageId) {
      const path = `/im/v1/messages/${encodeURIComponent(messageId)}/reactions`;
      const reply = await api(path, Reaction, { reaction_type: { emoji_type: 'Typing' } });
      if ('outcome' in reply) return {};
      const own = `${path}/${encodeURIComponent(reply.body.data.reaction_id)}`;
      return { hide: () => api(own, z.object({}), undefined, { method: 'DELETE' }) };
    },
  };
}

async function send(
  api: FeishuApi,
  { id: uuid, address, text, buttons, file }: Delivery,
): Promise<SendResult> {
  const { conversation, thread, group } = address;
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  const words = buttons ? toFeishuCard(text, buttons, group) : toFeishu(text);
  const shown = file ? await upload(api, file, signal) : words;
  if ('outcome' in shown) return shown;

  const [path, to] =
    thread === undefined
      ? [
          `/im/v1/messages?receive_id_type=${group ? 'chat_id' : 'open_id'}`,
          { receive_id: conversation },
        ]
      : [`/im/v1/messages/${encodeURIComponent(thread)}/reply`, { reply_in_thread: true }];
  const message = { msg_type: shown.type, content: JSON.stringify(shown.content), uuid, ...to };
  const reply = await api(path, Sent, message, { signal });
  return 'outcome' in reply
    ? reply
    : { outcome: 'confirmed', receiptId: reply.body.data.message_id };
}

async function edit(api: FeishuApi, { text, receiptId }: Edit): Promise<SendResult> {
  const { type, content } = toFeishu(text);
  const path = `/im/v1/messages/${encodeURIComponent(receiptId)}`;
  const message = { msg_type: type, content: JSON.stringify(content) };
  const reply = await api(path, z.object({}), message, { method: 'PUT' });
  return 'outcome' in reply ? reply : { outcome: 'confirmed', receiptId };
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
  const lacks = (anyOf: string[]) => !anyOf.some((scope) => granted.includes(scope));
  const findings = [signedIn];
  const missing = NEEDED_SCOPES.filter(lacks).map(([scope]) => scope);
  if (missing.length > 0)
    findings.push(problem(`The scopes ${missing.join(', ')} are missing`, fix));
  for (const [loss, anyOf] of Object.entries(USEFUL_SCOPES)) {
    if (lacks(anyOf)) findings.push(warning(`Without ${anyOf.join(' or ')}, ${loss}`, fix));
  }
  return findings;
}
