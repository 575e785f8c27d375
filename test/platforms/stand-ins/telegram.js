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
    telegram.signs.delete(chat);
    telegram.posted.push({ conversation: chat, thread: message_thread_id, text, buttons, pings });
    return ok({ message_id: telegram.firstMessageId + telegram.posted.length });
  }

  async function poll({ offset = 0, timeout, allowed_updates }, closed) {
    telegram.allowedUpdates = allowed_updates;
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

  async function postDocument(form) {
    const file = telegram.files.get(await telegram.keepUpload(form.get('document')));
    return telegram.send({
      post() {
        telegram.posted.push({ conversation: form.get('chat_id'), file });
        return ok({ message_id: telegram.firstMessageId + telegram.posted.length });
      },
    });
  }

  function route({ url, json, form, closed }) {
    const stored = `/file/bot${botToken}/documents/`;
    if (url.pathname.startsWith(stored)) return telegram.serve(url.pathname.slice(stored.length));
    const [, token, method] = /^\/bot([^/]*)\/(\w+)$/.exec(url.pathname) ?? [];
    if (token !== botToken) return error(401);
    switch (method) {
      case 'sendMessage':
        return telegram.send({
          error_in_200: error(403, undefined, 200),
          rate_limit: error(429, { retry_after: 30 }),
          post: () => post(json),
        });
      case 'editMessageText': {
        const message = telegram.posted[json.message_id - telegram.firstMessageId - 1];
        if (message?.conversation !== json.chat_id) return error(400);
        message.text = unescapeEntities(json.text.replace(/<\/?code>/g, ''));
        return ok({ message_id: json.message_id });
      }
      case 'sendDocument':
        return postDocument(form);
      case 'getFile':
        return telegram.files.has(json.file_id)
          ? ok({ file_path: `documents/${json.file_id}` })
          : error(400);
      case 'sendChatAction':
        if (json.action === 'typing') telegram.signs.add(json.chat_id);
        return ok(true);
      case 'getUpdates':
        return poll(json, closed);
      case 'getMe':
        return ok({ id: 4242, username: 'ada_bot', can_read_all_group_messages: true });
      case 'getWebhookInfo':
        return ok({ url: telegram.webhookUrl, allowed_updates: telegram.allowedUpdates });
      case 'answerCallbackQuery':
        return ok(true);
    }
  }

  function userOf(id) {
    const [first_name, last_name] = (NAMES[id] ?? 'Some Stranger').split(' ');
    return { id: Number(id), is_bot: false, first_name, last_name };
  }

  function contentOf({ text, file, forward }) {
    if (forward) {
      const [{ from, text }] = forward;
      return { text, forward_origin: { type: 'user', date: 1, sender_user: userOf(from) } };
    }
    if (!file) return { text };
    const { name: file_name, mediaType: mime_type, bytes } = file;
    return {
      caption: text,
      document: { file_id: telegram.keep(file), file_name, mime_type, file_size: bytes.length },
    };
  }

  function updateOf({ id, from, text, group, mentioned, voice, click, edit, quote, raw, ...more }) {
    const user = userOf(from);
    const chat = group
      ? { id: Number(telegram.group), type: 'supergroup' }
      : { id: user.id, type: 'private' };
    const message = { message_id: edit ?? id, chat, date: Math.floor(now() / 1000) };
    if (click)
      return {
        update_id: nextUpdate++,
        callback_query: { id: String(id), from: user, data: click, message },
      };

    const content = voice
      ? { voice: { file_id: 'AwAD1' } }
      : contentOf({ ...more, text: mentioned ? `@ada_bot ${text}` : text });
    const reply_to_message = quote && {
      message_id: 8000,
      chat,
      from: userOf(quote.from),
      ...contentOf(quote),
    };
    return {
      update_id: nextUpdate++,
      [edit ? 'edited_message' : 'message']: {
        ...message,
        from: user,
        reply_to_message,
        ...content,
        ...raw,
      },
    };
  }

  const telegram = await standIn({ now, route });
  return Object.assign(telegram, {
    people: Object.keys(NAMES),
    names: NAMES,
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
