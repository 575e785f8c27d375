import type { Delivery, Edit, SendResult } from '@onduty/delivery';
import { parseJson, type Address } from '@onduty/kernel';
import { z } from 'zod';
import type { Hook, HookRequest, InboundListener } from '../../inbound.js';
import {
  DownloadFailed,
  type Account,
  type AccountContext,
  type Finding,
  type Mode,
  type Typing,
} from '../../platform.js';
import { bytesOf, formWith, requestFile, unavailable } from '../kit/files.js';
import { ok, problem, refused, warning } from '../kit/findings.js';
import { joinUrl, remembered } from '../kit/replies.js';
import { authentic, forged, headerOf, safeEqual, MALFORMED } from '../kit/signatures.js';
import { TELEGRAM_URL, telegramApi, type TelegramApi } from './api.js';
import { toHtml } from './html.js';
import { readUpdate, TOPIC, Update, type Bot } from './read.js';

const POLL_SECONDS = 25;
const UPDATES = ['message', 'edited_message', 'callback_query'];
/** Typing fades after five seconds, or when the reply comes. */
const TYPING_RENEW_MS = 4500;

const Sent = z.object({ message_id: z.int() });
const Stored = z.object({ file_path: z.string(), file_size: z.number().default(0) });
const Webhook = z.object({ url: z.string(), allowed_updates: z.array(z.string()).optional() });
const Me = z.object({
  username: z.string().regex(/^\w+$/),
  can_read_all_group_messages: z.boolean().optional(),
});

export function telegramAccount(
  settings: Record<string, string>,
  { mode, http }: AccountContext,
): Account {
  const { botToken = '', webhookSecret = '', apiUrl = TELEGRAM_URL } = settings;
  const api = telegramApi(http, botToken, apiUrl);
  const username = remembered(async () => {
    const reply = await api('getMe', Me);
    return 'outcome' in reply ? undefined : reply.result.username;
  });
  const bot: Bot = {
    id: botToken.split(':')[0] ?? '',
    // Without it a mention would be missed, so the update is left to come again.
    username: async () =>
      (await username()) ?? Promise.reject(new Error("cannot learn the bot's name")),
  };

  return {
    send: (delivery) => send(api, delivery),
    edit: (change) => edit(api, change),
    async download(file_id, options) {
      const reply = await api('getFile', Stored, { file_id }, { signal: options.signal });
      if ('outcome' in reply) throw unavailable(reply.reason);
      const { file_path, file_size } = reply.result;
      if (file_size > options.maxBytes) throw DownloadFailed.tooLarge(options.maxBytes);
      const url = joinUrl(apiUrl, `/file/bot${botToken}/${file_path}`);
      return bytesOf(await requestFile(http, url.href, options));
    },
    typing: chatAction(api),
    receive: (request) => receive(request, webhookSecret, bot),
    connect: (listener) => poll(api, bot, listener),
    check: () => check(api, mode),
  };
}

function topicOf({ thread }: Address): number | undefined {
  return thread?.startsWith(TOPIC) ? Number(thread.slice(TOPIC.length)) : undefined;
}

function chatAction(api: TelegramApi): Typing {
  return {
    async show(address) {
      const action = {
        chat_id: address.conversation,
        message_thread_id: topicOf(address),
        action: 'typing',
      };
      const reply = await api('sendChatAction', z.unknown(), action);
      return 'outcome' in reply ? {} : { renewInMs: TYPING_RENEW_MS };
    },
  };
}

async function send(
  api: TelegramApi,
  { address, text, buttons, file }: Delivery,
): Promise<SendResult> {
  const { conversation, thread } = address;
  const topic = topicOf(address);
  const where = {
    chat_id: conversation,
    message_thread_id: topic,
    reply_parameters:
      thread !== undefined && topic === undefined
        ? { message_id: Number(thread), allow_sending_without_reply: true }
        : undefined,
  };
  const keyboard = buttons?.map((row) =>
    row.map(({ label, value }) => ({ text: label, callback_data: value })),
  );

  const reply = await (file
    ? api('sendDocument', Sent, formWith('document', file, where))
    : api('sendMessage', Sent, {
        ...where,
        text: toHtml(text),
        parse_mode: 'HTML',
        link_preview_options: { is_disabled: true },
        reply_markup: keyboard && { inline_keyboard: keyboard },
      }));
  if ('migratedTo' in reply) {
    const to = { channel: address.channel, conversation: reply.migratedTo, group: true };
    return { outcome: 'rejected', reason: reply.reason, moved: { from: conversation, to } };
  }
  return 'outcome' in reply
    ? reply
    : { outcome: 'confirmed', receiptId: String(reply.result.message_id) };
}

async function edit(api: TelegramApi, { address, text, receiptId }: Edit): Promise<SendResult> {
  const reply = await api('editMessageText', z.unknown(), {
    chat_id: address.conversation,
    message_id: Number(receiptId),
    text: toHtml(text),
    parse_mode: 'HTML',
    link_preview_options: { is_disabled: true },
  });
  if ('migratedTo' in reply) return { outcome: 'rejected', reason: reply.reason };
  return 'outcome' in reply ? reply : { outcome: 'confirmed', receiptId };
}

async function receive(request: HookRequest, secret: string, bot: Bot): Promise<Hook> {
  if (!safeEqual(headerOf(request, 'x-telegram-bot-api-secret-token'), secret))
    return forged('wrong secret token');
  const update = parseJson(request.body.toString(), Update);
  if (!update) return MALFORMED;

  // A pressed button spins until it is answered, which the webhook's reply may do.
  const click = update.callback_query;
  const reply = click && { method: 'answerCallbackQuery', callback_query_id: click.id };
  return authentic(await readUpdate(update, bot), reply);
}

/** Asking for a later offset is what acknowledges an update, so each is stored first. */
async function poll(api: TelegramApi, bot: Bot, listener: InboundListener): Promise<void> {
  const { signal } = listener;
  let offset: number | undefined;

  for (let timeout = 0; ; timeout = POLL_SECONDS) {
    const parameters = { offset, timeout, allowed_updates: UPDATES };
    const reply = await api('getUpdates', z.array(Update), parameters, {
      signal,
      timeoutMs: (timeout + 10) * 1000,
    });
    if (signal.aborted) return;
    if ('outcome' in reply) throw new Error(reply.reason);
    if (timeout === 0) listener.opened();

    // After a quiet week the ids start again anywhere, so an offset is used only once.
    offset = undefined;
    for (const update of reply.result) {
      await listener.take(await readUpdate(update, bot));
      offset = update.update_id + 1;
      const click = update.callback_query;
      if (click) void api('answerCallbackQuery', z.unknown(), { callback_query_id: click.id });
    }
  }
}

async function check(api: TelegramApi, mode: Mode): Promise<Finding[]> {
  const me = await api('getMe', Me);
  if ('outcome' in me) return [refused(me.reason, 'botToken')];
  const findings = [ok(`Signed in as @${me.result.username}`)];
  if (!me.result.can_read_all_group_messages) {
    findings.push(
      warning(
        'In groups it may hear only replies to itself',
        'Send /setprivacy to @BotFather and choose Disable.',
      ),
    );
  }

  const webhook = await api('getWebhookInfo', Webhook);
  if ('outcome' in webhook) return [...findings, refused(webhook.reason, 'botToken')];
  const isSet = webhook.result.url !== '';
  if (isSet && mode === 'connection')
    findings.push(
      problem('A webhook is set, which stops polling', 'Call deleteWebhook, or set mode: webhook.'),
    );
  if (!isSet && mode === 'webhook')
    findings.push(problem('No webhook is set', 'Call setWebhook with url and secret_token.'));
  const allowed = webhook.result.allowed_updates ?? UPDATES;
  const missing = UPDATES.filter((type) => !allowed.includes(type)).join(', ');
  if (isSet && missing)
    findings.push(
      warning(
        `The webhook does not get ${missing}`,
        `Call setWebhook with allowed_updates=${JSON.stringify(UPDATES)}.`,
      ),
    );
  return findings;
}
