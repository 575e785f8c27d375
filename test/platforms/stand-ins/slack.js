import { createHmac } from 'node:crypto';
import { secret, settingsOf, standIn, unescapeEntities } from './server.js';

const BOT = 'U0BOT';
const NAMES = { U0BOSS: 'Grace Park', U0LEE: 'Lee Chen' };
const SCOPES =
  'chat:write,im:history,im:write,app_mentions:read,channels:history,groups:history,mpim:history,users:read,channels:read,groups:read,files:read,files:write,reactions:write';

export async function startSlack({ now }) {
  const [botToken, appToken, signingSecret] = [secret(), secret(), secret()];
  const history = [];
  const parents = new Map();
  const firstSeen = new Map();
  const ok = (fields, headers) => [200, { ok: true, ...fields }, headers];
  const error = (name) => [200, { ok: false, error: name }];
  const limited = (seconds) => [
    429,
    { ok: false, error: 'ratelimited' },
    { 'retry-after': seconds },
  ];
  const directChat = (user) => user.replace(/^U/, 'D');

  function post({ channel: given, thread_ts, text, blocks = [], metadata }, file) {
    const channel = directChat(given);
    const section = blocks[0]?.text ?? { text, verbatim: true };
    if (slack.breaks(section.text.length > 3000)) return error('invalid_blocks');
    if (slack.isOverRate(channel, 1, 1000)) return limited(1);

    const ts = `${Math.floor(now() / 1000)}.9${String(history.length).padStart(5, '0')}`;
    history.push({ channel, ts, thread_ts, metadata, blocks });
    slack.posted.push({
      conversation: channel.replace(/^D/, 'U'),
      thread: thread_ts,
      file,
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

  function share(form) {
    if (!/^[CD]/.test(form.get('channel_id'))) return error('invalid_arguments');
    const [{ id }] = JSON.parse(form.get('files'));
    const message = {
      channel: form.get('channel_id'),
      thread_ts: form.get('thread_ts') ?? undefined,
      blocks: JSON.parse(form.get('blocks')),
    };
    const answer = post(message, slack.files.get(id));
    return answer[1].ok ? ok({ files: [{ id }] }) : answer;
  }

  function fileOf(file) {
    return {
      id: slack.keep(file),
      name: file.name,
      mimetype: file.mediaType,
      size: file.bytes.length,
    };
  }

  function route({ url, headers, bytes, body, json }) {
    const [, place, key] = url.pathname.split('/');
    if (place === 'upload') {
      slack.files.get(key).bytes = bytes;
      return [200, {}];
    }
    if (place === 'files-pri') {
      if (headers.authorization !== `Bearer ${botToken}` || slack.asksToSignIn)
        return [200, Buffer.from('<!DOCTYPE html>'), { 'content-type': 'text/html' }];
      return [302, {}, { location: `${slack.storageUrl ?? slack.url}/storage/${key}` }];
    }
    const method = url.pathname.replace('/api/', '');
    const form = new URLSearchParams(body);
    const token = method === 'apps.connections.open' ? appToken : botToken;
    if (headers.authorization !== `Bearer ${token}`) return error('invalid_auth');

    if (method.endsWith('External') && !slack.scopes.includes('files:write'))
      return error('missing_scope');

    switch (method) {
      case 'files.info': {
        const file = slack.files.get(form.get('file'));
        if (!file) return error('file_not_found');
        const url_private = file.externalUrl ?? `${slack.url}/files-pri/${form.get('file')}`;
        return ok({ file: { url_private, size: file.bytes.length, mimetype: file.mediaType } });
      }
      case 'files.getUploadURLExternal': {
        const file_id = slack.keep({ name: form.get('filename') });
        return ok({ file_id, upload_url: `${slack.url}/upload/${file_id}` });
      }
      case 'files.completeUploadExternal':
        return slack.send({ post: () => share(form) });
      case 'chat.update': {
        const index = history.findIndex(
          ({ channel, ts }) => channel === json.channel && ts === json.ts,
        );
        if (index < 0) return error('message_not_found');
        slack.posted[index].text = unescapeEntities(json.blocks[0].text.text);
        return ok({ ts: json.ts });
      }
      case 'reactions.add':
        if (!/^[CD]/.test(json.channel)) return error('channel_not_found');
        slack.signs.add(`${json.channel} ${json.timestamp} ${json.name}`);
        return ok();
      case 'reactions.remove':
        return slack.signs.delete(`${json.channel} ${json.timestamp} ${json.name}`)
          ? ok()
          : error('no_reaction');
      case 'chat.postMessage':
        return slack.send({
          error_in_200: error('channel_not_found'),
          rate_limit: limited(30),
          post: () => post(json),
        });
      case 'conversations.history':
        return read(form, ({ thread_ts }) => thread_ts === undefined);
      case 'conversations.replies':
        if (parents.has(`${form.get('channel')} ${form.get('ts')}`))
          return ok({ messages: [parents.get(`${form.get('channel')} ${form.get('ts')}`)] });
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

  function contextOf(channel, { file, quote, forward }) {
    if (file) return { subtype: 'file_share', files: [fileOf(file)] };
    if (forward) {
      return {
        attachments: forward.map(({ from, text }) => ({
          is_share: true,
          author_name: NAMES[from],
          text,
        })),
      };
    }
    if (!quote) return {};
    const ts = `1700000000.${String(parents.size).padStart(6, '0')}`;
    const files = quote.file && [fileOf(quote.file)];
    parents.set(`${channel} ${ts}`, { ts, user: quote.from, text: quote.text, files });
    return { thread_ts: ts };
  }

  function changeOf(edit, { channel, channel_type, ts, user, text }) {
    const message = { type: 'message', ts: tsOf(edit), user, text, edited: { user, ts } };
    return { type: 'message', subtype: 'message_changed', channel, channel_type, ts, message };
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
          ...contextOf(channel, more),
          ...more.raw,
        };
    return {
      type: 'event_callback',
      event_id: `Ev${secret()}`,
      authorizations: [{ user_id: BOT, is_bot: true }],
      event: more.edit ? changeOf(more.edit, event) : event,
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
