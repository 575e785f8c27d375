import { createHmac } from 'node:crypto';
import { secret, settingsOf, standIn, unescapeEntities } from './server.js';

const BOT = 'U0BOT';
const NAMES = { U0BOSS: 'Grace Park', U0LEE: 'Lee Chen' };
const SCOPES =
  'chat:write,im:history,im:write,app_mentions:read,channels:history,groups:history,mpim:history,users:read,channels:read,groups:read';

export async function startSlack({ now }) {
  const [botToken, appToken, signingSecret] = [secret(), secret(), secret()];
  const history = [];
  const firstSeen = new Map();
  const ok = (fields, headers) => [200, { ok: true, ...fields }, headers];
  const error = (name) => [200, { ok: false, error: name }];
  const limited = (seconds) => [
    429,
    { ok: false, error: 'ratelimited' },
    { 'retry-after': seconds },
  ];
  const directChat = (user) => user.replace(/^U/, 'D');

  function post({ channel: given, thread_ts, text, blocks = [], metadata }) {
    const channel = directChat(given);
    const section = blocks[0]?.text ?? { text, verbatim: true };
    if (slack.breaks(section.text.length > 3000)) return error('invalid_blocks');
    if (slack.isOverRate(channel, 1, 1000)) return limited(1);

    const ts = `${Math.floor(now() / 1000)}.9${String(history.length).padStart(5, '0')}`;
    history.push({ channel, ts, thread_ts, metadata, blocks });
    slack.posted.push({
      conversation: channel.replace(/^D/, 'U'),
      thread: thread_ts,
      text: unescapeEntities(section.text.replace(/<(http[^|>]*)>/g, '$1')),
      buttons: blocks.flatMap(({ elements = [] }) =>
        elements.map(({ text, value }) => ({ label: text.text, value })),
      ),
      pings:
        /<[!@]/.test(text + section.text) ||
        (!section.verbatim && /@(here|channel|everyone)/.test(section.text)),
    });
    return ok({ channel, ts });
  }

  function read(form, isIn) {
    const withMetadata = form.get('include_all_metadata') === 'true';
    const messages = history
      .filter(
        (message) =>
          message.channel === form.get('channel') &&
          message.ts >= form.get('oldest') &&
          isIn(message),
      )
      .map(({ ts, blocks, metadata }) => ({
        ts,
        blocks,
        metadata: withMetadata ? metadata : undefined,
      }));
    return ok({ messages, has_more: false });
  }

  function route({ url, headers, body, json }) {
    const method = url.pathname.replace('/api/', '');
    const form = new URLSearchParams(body);
    const token = method === 'apps.connections.open' ? appToken : botToken;
    if (headers.authorization !== `Bearer ${token}`) return error('invalid_auth');

    switch (method) {
      case 'chat.postMessage':
        return slack.send({
          error_in_200: error('channel_not_found'),
          rate_limit: limited(30),
          post: () => post(json),
        });
      case 'conversations.history':
        return read(form, ({ thread_ts }) => thread_ts === undefined);
      case 'conversations.replies':
        return read(form, ({ thread_ts }) => thread_ts === form.get('ts'));
      case 'conversations.open':
        return ok({ channel: { id: directChat(form.get('users')) } });
      case 'auth.test':
        return ok({ user_id: BOT, user: 'ada' }, { 'x-oauth-scopes': slack.scopes });
      case 'users.info':
        return ok({ user: { real_name: NAMES[form.get('user')], tz: 'Asia/Shanghai' } });
      case 'apps.connections.open':
        return ok({ url: slack.socketUrl });
    }
  }

  function tsOf(id) {
    if (!firstSeen.has(id))
      firstSeen.set(id, `${Math.floor(now() / 1000)}.${String(id).padStart(6, '0')}`);
    return firstSeen.get(id);
  }

  function payloadOf({ id, from, text = '', group, mentioned, voice, click, recall, ...more }) {
    const channel = group ? slack.group : directChat(from);
    const ts = tsOf(id);
    if (click) {
      return {
        type: 'block_actions',
        user: { id: from },
        container: { channel_id: channel },
        actions: [{ value: click, action_ts: ts }],
      };
    }
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const event = recall
      ? { type: 'message', subtype: 'message_deleted', channel, ts, deleted_ts: tsOf(recall) }
      : {
          type: 'message',
          channel,
          channel_type: group ? 'channel' : 'im',
          user: from,
          ts,
          text: mentioned ? `<@${BOT}> ${escaped}` : escaped,
          ...(voice && {
            subtype: 'file_share',
            files: [{ id: 'F1', name: 'clip.m4a', mimetype: 'audio/mp4' }],
          }),
          ...more.raw,
        };
    return {
      type: 'event_callback',
      event_id: `Ev${secret()}`,
      authorizations: [{ user_id: BOT, is_bot: true }],
      event,
    };
  }

  function signed(body, type = 'application/json') {
    const timestamp = String(Math.floor(now() / 1000));
    const signature = createHmac('sha256', signingSecret)
      .update(`v0:${timestamp}:${body}`)
      .digest('hex');
    const headers = {
      'content-type': type,
      'x-slack-request-timestamp': timestamp,
      'x-slack-signature': `v0=${signature}`,
    };
    return { method: 'POST', headers, body };
  }

  const slack = await standIn({ now, route, greet: (socket) => socket.send('{"type":"hello"}') });
  return Object.assign(slack, {
    people: Object.keys(NAMES),
    names: NAMES,
    group: 'C0TEAM',
    scopes: SCOPES,
    signed,
    settings: (mode) =>
      settingsOf(
        { apiUrl: slack.url },
        mode === 'webhook' ? { botToken, signingSecret } : { botToken, appToken },
      ),
    hook(event) {
      const json = JSON.stringify(payloadOf(event));
      return event.click
        ? signed(`payload=${encodeURIComponent(json)}`, 'application/x-www-form-urlencoded')
        : signed(json);
    },
    forge: (request) => ({ ...request, body: `${request.body} ` }),
    push(event) {
      const envelope_id = secret();
      const frame = JSON.stringify({ type: 'events_api', envelope_id, payload: payloadOf(event) });
      return slack.exchange(
        [frame],
        (data) => JSON.parse(data).envelope_id === envelope_id || undefined,
      );
    },
  });
}
