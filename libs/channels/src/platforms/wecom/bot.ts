import { setTimeout as sleep } from 'node:timers/promises';
import type { Inbound } from '@onduty/conversations';
import type { Delivery, SendResult } from '@onduty/delivery';
import type { InboundListener } from '../../inbound.js';
import type { Account, AccountContext, Finding } from '../../platform.js';
import { ok, refused } from '../kit/findings.js';
import { HURRIED_TIMEOUT_MS } from '../kit/replies.js';
import { forged } from '../kit/signatures.js';
import { toBotMarkdown } from './bot-content.js';
import { download, upload } from './bot-files.js';
import { readBotMessage } from './bot-read.js';
import { openBotSocket, type BotSocket } from './bot-socket.js';

const CHAT_TYPE = { single: 1, group: 2 };
const STORE_TRIES = 60;
const BETWEEN_TRIES_MS = 1000;

/** An AI bot (智能机器人). It sends over the connection, and so only while `connect` holds one. */
export function wecomBot(settings: Record<string, string>, { http }: AccountContext): Account {
  let socket: BotSocket | undefined;
  let storing = Promise.resolve();

  return {
    send: (delivery) => send(socket, delivery),
    download: (ref, options) => download(http, ref, options),
    receive: () => Promise.resolve(forged('an AI bot has no webhook')),
    async connect(listener) {
      const own = openBotSocket(settings, listener.signal, (body) => {
        // Apart from the socket's own order, so that no receipt waits behind the log.
        storing = storing.then(() => store(listener, readBotMessage(body, settings.botName)));
      });
      socket = own;
      if ((await own.subscribed) === undefined) listener.opened();
      const fault = await own.ended;
      if (fault !== undefined) throw new Error(fault);
      await storing;
    },
    check: () => check(settings),
  };
}

/** WeCom takes no acknowledgement and delivers once, so it is for us to try again. */
async function store(listener: InboundListener, items: Inbound[]): Promise<void> {
  const { signal } = listener;
  for (let tries = 0; tries < STORE_TRIES; tries++) {
    try {
      await listener.take(items);
      return;
    } catch {
      if (signal.aborted) return;
      await sleep(BETWEEN_TRIES_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}

/** Always as a message of its own, which works however long ago the chat wrote. */
async function send(
  socket: BotSocket | undefined,
  { address, text, file }: Delivery,
): Promise<SendResult> {
  if (!socket) return { outcome: 'not_sent', reason: 'not connected' };
  const tooLong = sleep(HURRIED_TIMEOUT_MS, 'still connecting', { ref: false });
  const fault = await Promise.race([socket.subscribed, tooLong]);
  if (fault !== undefined) return { outcome: 'not_sent', reason: `not connected: ${fault}` };

  const content = file ? await upload(socket, file) : { content: toBotMarkdown(text) };
  if ('outcome' in content) return content;

  const msgtype = file ? 'file' : 'markdown';
  const answer = await socket.request('aibot_send_msg', {
    chatid: address.conversation,
    chat_type: address.group ? CHAT_TYPE.group : CHAT_TYPE.single,
    msgtype,
    [msgtype]: content,
  });
  return 'outcome' in answer ? answer : { outcome: 'confirmed', receiptId: answer.requestId };
}

async function check(settings: Record<string, string>): Promise<Finding[]> {
  const stop = new AbortController();
  const fault = await openBotSocket(settings, stop.signal, () => undefined).subscribed;
  stop.abort();
  return fault === undefined
    ? [ok('WeCom accepts the connection')]
    : [refused(fault, 'botId and botSecret, and that the bot is set to 使用长连接')];
}
