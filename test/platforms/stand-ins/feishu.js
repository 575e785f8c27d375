import { createCipheriv, hash, randomBytes } from 'node:crypto';
import protobuf from 'protobufjs';
import { secret, settingsOf, standIn } from './server.js';

const BOT = 'ou_bot';
const NAMES = { ou_boss: '王芳', ou_lee: '李雷' };
const SCOPES = [
  'im:message:send_as_bot',
  'im:message.p2p_msg:readonly',
  'im:message.group_at_msg:readonly',
  'im:message:readonly',
  'im:message.reactions:write_only',
  'im:resource',
];

/** Field by field, so that it shares no schema with the adapter. */
function encodeFrame(headers, payload) {
  const writer = protobuf.Writer.create();
  writer.uint32(8).uint64(7).uint32(16).uint64(9).uint32(24).int32(33).uint32(32).int32(1);
  for (const [key, value] of Object.entries(headers)) {
    writer.uint32(42).fork().uint32(10).string(key).uint32(18).string(value).ldelim();
  }
  return writer.uint32(66).bytes(payload).finish();
}

/** What a reader sees of a message's content, whichever type it has. */
export function shown({ text, zh_cn: post, elements }) {
  if (post)
    return post.content.map((paragraph) => paragraph.map((one) => one.text).join('')).join('\n');
  return elements?.[0].text.content ?? text;
}

export const pingsOnFeishu = (content) => /<at\b|@_all|"tag":"at"/.test(JSON.stringify(content));

export async function startFeishu({ now }) {
  const [appSecret, encryptKey, verificationToken] = [secret(), secret(), secret()];
  /** What `GET /im/v1/messages/ID` gives. */
  const items = new Map();
  /** The message to which each file belongs. */
  const owners = new Map();
  const byUuid = new Map();
  const ok = (fields) => [200, { code: 0, ...fields }];
  const limited = (seconds) => [429, { code: 99991400 }, { 'x-ogw-ratelimit-reset': seconds }];

  function post(
    { receive_id: conversation = feishu.group, msg_type, content: json, uuid },
    body,
    thread,
  ) {
    if (uuid.length > 50) return [400, { code: 230001 }];
    const earlier = byUuid.get(uuid);
    if (now() - earlier?.at < 3_600_000) return ok({ data: earlier.data });
    if (feishu.breaks(Buffer.byteLength(body) > (msg_type === 'text' ? 150_000 : 30_000)))
      return [400, { code: 230025 }];
    if (feishu.isOverRate(conversation, 5, 1000)) return [400, { code: 230020 }];

    const content = JSON.parse(json);
    const buttons =
      content.elements
        ?.flatMap(({ actions = [] }) => actions)
        .map(({ text, value }) => ({ label: text.content, value })) ?? [];
    feishu.posted.push({
      conversation,
      thread,
      text: shown(content),
      file: feishu.files.get(content.file_key),
      buttons,
      pings: pingsOnFeishu(content),
    });
    const data = { message_id: `om_sent${feishu.posted.length}` };
    byUuid.set(uuid, { at: now(), data });
    return ok({ data });
  }

  function aboutMessage(method, [id, part, key], url, json) {
    if (method === 'PUT') {
      const message = feishu.posted[Number(id.replace('om_sent', '')) - 1];
      if (!message || !['text', 'post'].includes(json.msg_type)) return [400, { code: 230001 }];
      message.text = shown(JSON.parse(json.content));
      return ok({ data: { message_id: id } });
    }
    if (part === undefined)
      return items.has(id) ? ok({ data: { items: items.get(id) } }) : [400, { code: 230001 }];
    if (part === 'resources') {
      const isIn = owners.get(key) === id && url.searchParams.get('type') === 'file';
      return (isIn && feishu.serve(key)) || [400, { code: 234003 }];
    }
    if (method === 'DELETE')
      return feishu.signs.delete(`${id} ${key}`) ? ok() : [400, { code: 231011 }];
    if (json.reaction_type.emoji_type !== 'Typing') return [400, { code: 231001 }];
    const reaction_id = secret();
    feishu.signs.add(`${id} ${reaction_id}`);
    return ok({ data: { reaction_id } });
  }

  async function route({ method, url, headers, body, json, form }) {
    const path = url.pathname.replace('/open-apis', '');
    if (path === '/auth/v3/tenant_access_token/internal') {
      return json.app_secret === appSecret
        ? ok({ tenant_access_token: feishu.issueToken(), expire: 7200 })
        : [200, { code: 10014 }];
    }
    if (path === '/callback/ws/endpoint') {
      return json.AppSecret === appSecret
        ? ok({ data: { URL: `${feishu.socketUrl}?device_id=1&service_id=33` } })
        : [200, { code: 514 }];
    }
    if (!feishu.isValid(headers.authorization?.replace('Bearer ', '')))
      return [400, { code: 99991663 }];

    if (path === '/im/v1/files') {
      if (!feishu.scopes.includes('im:resource')) return [400, { code: 99991672 }];
      if (form.get('file_type') !== 'stream' || !form.has('file_name'))
        return [400, { code: 234001 }];
      return ok({ data: { file_key: await feishu.keepUpload(form.get('file')) } });
    }
    if (path.startsWith('/im/v1/messages/') && !path.endsWith('/reply'))
      return aboutMessage(method, path.split('/').slice(4), url, json);
    if (path.startsWith('/im/v1/messages')) {
      const isGroup = json.receive_id?.startsWith('oc_');
      if (
        json.receive_id &&
        url.searchParams.get('receive_id_type') !== (isGroup ? 'chat_id' : 'open_id')
      )
        return [400, { code: 230001 }];
      const thread = /messages\/(.+)\/reply/.exec(path)?.[1];
      return feishu.send({
        error_in_200: [200, { code: 230002 }],
        rate_limit: limited(30),
        post: () => post(json, body, thread),
      });
    }
    if (path === '/bot/v3/info') return ok({ bot: { open_id: BOT, app_name: 'Ada' } });
    if (path === '/application/v6/scopes') {
      return ok({
        data: { scopes: feishu.scopes.map((scope_name) => ({ scope_name, grant_status: 1 })) },
      });
    }
    const user = /^\/contact\/v3\/users\/(\w+)$/.exec(path)?.[1];
    return (
      user &&
      ok({
        data: { user: { name: NAMES[user], leader_user_id: user === 'ou_lee' ? 'ou_boss' : '' } },
      })
    );
  }

  function itemOf(id, { from, text, file }) {
    const file_key = file && feishu.keep(file);
    if (file) owners.set(file_key, id);
    return {
      msg_type: file ? 'file' : 'text',
      sender: { id: from, id_type: 'open_id', sender_type: 'user' },
      body: { content: JSON.stringify(file ? { file_key, file_name: file.name } : { text }) },
    };
  }

  function contextOf(id, { file, quote, forward }) {
    if (file) return { message_type: 'file', content: itemOf(id, { file }).body.content };
    if (quote) {
      const parent_id = `om_${secret()}`;
      items.set(parent_id, [itemOf(parent_id, quote)]);
      return { parent_id, root_id: parent_id };
    }
    if (!forward) return {};
    const content = 'Merged and Forwarded Message';
    const held = forward.map((one) => ({ ...itemOf(id, one), upper_message_id: id }));
    items.set(id, [{ msg_type: 'merge_forward', body: { content } }, ...held]);
    return { message_type: 'merge_forward', content };
  }

  function eventOf({ id, from, text, group, mentioned, voice, click, recall, raw, ...more }) {
    const of = (event_type, event, event_id = `event-${id}`) => ({
      schema: '2.0',
      header: { event_id, event_type, token: verificationToken },
      event,
    });
    const chat_id = group ? feishu.group : `oc_with_${from}`;
    if (recall) return of('im.message.recalled_v1', { message_id: `om_${recall}`, chat_id });
    if (click) {
      return of('card.action.trigger', {
        operator: { open_id: from },
        action: { value: click },
        context: { open_chat_id: chat_id },
      });
    }
    const message = {
      message_id: `om_${id}`,
      create_time: String(now()),
      chat_id,
      chat_type: group ? 'group' : 'p2p',
      message_type: voice ? 'audio' : 'text',
      content: JSON.stringify(
        voice
          ? { file_key: 'file_1', duration: 2000 }
          : { text: mentioned ? `@_user_1 ${text}` : text },
      ),
      mentions: mentioned && [{ key: '@_user_1', id: { open_id: BOT }, name: 'Ada' }],
      ...contextOf(`om_${id}`, more),
      ...raw,
    };
    // A redelivery may come under another event id.
    return of(
      'im.message.receive_v1',
      { sender: { sender_id: { open_id: from }, sender_type: 'user' }, message },
      secret(),
    );
  }

  function encrypted(payload) {
    const iv = randomBytes(16);
    const cipher = createCipheriv('aes-256-cbc', hash('sha256', encryptKey, 'buffer'), iv);
    const encrypt = Buffer.concat([
      iv,
      cipher.update(JSON.stringify(payload)),
      cipher.final(),
    ]).toString('base64');
    return JSON.stringify({ encrypt });
  }

  const feishu = await standIn({ now, route, greet: () => true });
  return Object.assign(feishu, {
    people: Object.keys(NAMES),
    names: NAMES,
    group: 'oc_team',
    scopes: SCOPES,
    settings: (mode) =>
      settingsOf(
        { appId: 'cli_1', apiUrl: feishu.url },
        mode === 'webhook' ? { appSecret, encryptKey, verificationToken } : { appSecret },
      ),
    handshake: (token = verificationToken) => ({
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: encrypted({ type: 'url_verification', token, challenge: 'ping' }),
    }),
    hook(event) {
      const body = encrypted(eventOf(event));
      const [timestamp, nonce] = [String(Math.floor(now() / 1000)), secret()];
      const headers = {
        'content-type': 'application/json',
        'x-lark-request-timestamp': timestamp,
        'x-lark-request-nonce': nonce,
        'x-lark-signature': hash('sha256', timestamp + nonce + encryptKey + body),
      };
      return { method: 'POST', headers, body };
    },
    forge: (request) => ({
      ...request,
      headers: { ...request.headers, 'x-lark-request-nonce': secret() },
    }),
    /** In two frames, the second first, cut where a character may be. */
    push(event) {
      const bytes = Buffer.from(JSON.stringify(eventOf(event)));
      const headers = { type: 'event', message_id: secret(), sum: '2' };
      const frames = [
        encodeFrame({ ...headers, seq: '1' }, bytes.subarray(-8)),
        encodeFrame({ ...headers, seq: '0' }, bytes.subarray(0, -8)),
      ];
      return feishu.exchange(frames, (data) =>
        data.includes(headers.message_id) ? data.includes('{"code":200}') : undefined,
      );
    },
  });
}
