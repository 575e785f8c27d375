import { EventEmitter, once } from 'node:events';
import { secret, settingsOf, standIn, unescapeEntities } from './server.js';

const NAMES = { 1001: 'Grace Park', 1002: 'Lee Chen' };

export async function startTelegram({ now }) {
  const botToken = `4242:${secret()}`;
  const webhookSecret = secret();
  const changes = new EventEmitter().setMaxListeners(0);
  const polls = new Set();
  let updates = [];
  let nextUpdate = 1;
  const migrated = new Map();
  const ok = (result) => [200, { ok: true, result }];
  const error = (code, parameters, status = code) => [
    status,
    { ok: false, error_code: code, parameters },
  ];

  function post({ chat_id: chat, text: html, message_thread_id, reply_markup }) {
    if (migrated.has(chat)) return error(400, { migrate_to_chat_id: migrated.get(chat) });
    const bare = html.replace(/<\/?(b|code|pre)>|<a href="[^"<>]*">|<\/a>/g, '');
    const text = unescapeEntities(bare);
    if (telegram.breaks(/[<>]/.test(bare) || text.trim() === '' || text.length > 4096))
      return error(400);
    const isOver = chat.startsWith('-')
      ? telegram.isOverRate(chat, 20, 60_000)
      : telegram.isOverRate(chat, 1, 1000);
    if (isOver) return error(429, { retry_after: 3 });

    const buttons =
      reply_markup?.inline_keyboard
        .flat()
        .map((one) => ({ label: one.text, value: one.callback_data })) ?? [];
    if (buttons.some(({ value }) => Buffer.byteLength(value) > 64)) return error(400);
    const outsideCode = html.replace(/<(code|pre)>.*?<\/\1>/gs, '');
    const pings = /(^|[^\w.])@\w{5}|href="tg:/.test(outsideCode);
    telegram.posted.push({ conversation: chat, thread: message_thread_id, text, buttons, pings });
    return ok({ message_id: telegram.firstMessageId + telegram.posted.length });
  }

  async function poll({ offset = 0, timeout }, closed) {
    if (telegram.webhookUrl || polls.size > 0) return error(409);
    updates = updates.filter(({ update_id }) => update_id >= offset);
    changes.emit('confirmed');
    if (updates.length > 0 || timeout === 0) return ok(updates);

    const waiting = new AbortController();
    polls.add(waiting);
    const arrived = once(changes, 'update', { signal: waiting.signal }).then(
      () => true,
      () => false,
    );
    const isAnswered = await Promise.race([arrived, closed.then(() => false)]);
    polls.delete(waiting);
    waiting.abort();
    return isAnswered ? ok(updates) : error(502);
  }

  function route({ url, json, closed }) {
    const [, token, method] = /^\/bot([^/]*)\/(\w+)$/.exec(url.pathname) ?? [];
    if (token !== botToken) return error(401);
    switch (method) {
      case 'sendMessage':
        return telegram.send({
          error_in_200: error(403, undefined, 200),
          rate_limit: error(429, { retry_after: 30 }),
          post: () => post(json),
        });
      case 'getUpdates':
        return poll(json, closed);
      case 'getMe':
        return ok({ id: 4242, username: 'ada_bot', can_read_all_group_messages: true });
      case 'getWebhookInfo':
        return ok({ url: telegram.webhookUrl });
      case 'answerCallbackQuery':
        return ok(true);
    }
  }

  function updateOf({ id, from, text, group, mentioned, voice, click, raw }) {
    const [first_name, last_name] = (NAMES[from] ?? 'Some Stranger').split(' ');
    const user = { id: Number(from), is_bot: false, first_name, last_name };
    const chat = group
      ? { id: Number(telegram.group), type: 'supergroup' }
      : { id: user.id, type: 'private' };
    const message = { message_id: id, chat, date: Math.floor(now() / 1000) };
    if (click)
      return {
        update_id: nextUpdate++,
        callback_query: { id: String(id), from: user, data: click, message },
      };

    const content = voice
      ? { voice: { file_id: 'AwAD1' } }
      : { text: mentioned ? `@ada_bot ${text}` : text };
    return { update_id: nextUpdate++, message: { ...message, from: user, ...content, ...raw } };
  }

  const telegram = await standIn({ now, route });
  return Object.assign(telegram, {
    people: Object.keys(NAMES),
    group: '-100500',
    webhookUrl: '',
    firstMessageId: 9000,
    /** The group becomes a supergroup. Gives the service messages of the old chat and the new. */
    migrate(to) {
      const from = Number(telegram.group);
      migrated.set(telegram.group, to);
      telegram.group = String(to);
      const anonymous = { id: 1087968824, is_bot: true, first_name: 'Group' };
      return [
        { raw: { chat: { id: from, type: 'group' }, migrate_to_chat_id: to } },
        { group: true, raw: { from: anonymous, migrate_from_chat_id: from } },
      ];
    },
    settings: (mode) =>
      settingsOf(
        { apiUrl: telegram.url },
        mode === 'webhook' ? { botToken, webhookSecret } : { botToken },
      ),
    hook: (event) => ({
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'x-telegram-bot-api-secret-token': webhookSecret,
      },
      body: JSON.stringify(updateOf(event)),
    }),
    forge: (request) => ({
      ...request,
      headers: { ...request.headers, 'x-telegram-bot-api-secret-token': secret() },
    }),
    connections: () => polls.size,
    dropConnections: () => polls.forEach((waiting) => waiting.abort()),
    async push(event) {
      const update = updateOf(event);
      updates.push(update);
      changes.emit('update');
      while (updates.includes(update)) await once(changes, 'confirmed');
      return true;
    },
  });
}
