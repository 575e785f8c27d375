import { readFileSync } from 'node:fs';
import { platformNamed } from '@onduty/channels';
import { Http } from '@onduty/net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { decrypt } from '../../libs/channels/src/platforms/feishu/webhook.js';
import { STAND_INS } from './stand-ins/index.js';

async function open(name, { mode = 'webhook', ...changed } = {}) {
  const clock = { time: Date.parse('2027-01-04T02:00:00Z'), now: () => clock.time };
  const chat = await STAND_INS[name].start(clock);
  onTestFinished(() => chat.close());
  const context = { mode, now: clock.now, http: new Http({ timeoutMs: 5000 }) };
  const account = await platformNamed(STAND_INS[name].platform ?? name).account(
    { ...chat.settings(mode).values, ...changed },
    context,
  );

  const receive = ({ query, body = '', ...request }) =>
    account.receive({ ...request, query: new URLSearchParams(query), body: Buffer.from(body) });
  const read = async (event) =>
    (await receive(chat.hook({ id: 1, from: chat.people[0], ...event }))).items;
  const send = (address) =>
    account.send({ id: 'm1', text: 'hi', address: { group: false, ...address } });
  return { chat, account, clock, receive, read, send };
}

const NOTE = { name: 'a.txt', mediaType: 'text/plain', bytes: Buffer.from('a note') };

const WRONG = {
  dingtalk: 'clientSecret',
  feishu: 'appSecret',
  slack: 'botToken',
  wecom: 'secret',
  wecomBot: 'botSecret',
  telegram: 'botToken',
};

describe.each(Object.keys(STAND_INS))('%s', (name) => {
  const mode = name === 'wecom' ? 'webhook' : 'connection';

  it('passes its check, which sends nothing', async () => {
    const { account, chat } = await open(name, { mode });
    expect(new Set((await account.check()).map(({ status }) => status))).toEqual(new Set(['ok']));
    expect(chat.requests).toBe(0);
  });

  it('names a wrong credential in its check, and keeps a message for when that is mended', async () => {
    const { account, chat, send } = await open(name, { mode, [WRONG[name]]: 'hunter2' });
    const findings = await account.check();
    expect(findings[0]).toMatchObject({
      status: 'problem',
      fix: expect.stringContaining(WRONG[name]),
    });
    const result = await send({ conversation: chat.people[0] });
    expect(result.outcome).toBe('not_sent');
    expect(JSON.stringify([findings, result])).not.toContain('hunter2');
  });

  it('does not blame the credentials for the network', async () => {
    const { account, chat } = await open(name, { mode });
    chat.close();
    expect((await account.check())[0].what).toMatch(/out of reach/);
  });

  it.runIf(!name.startsWith('wecom'))('acknowledges nothing that could not be stored', async () => {
    const { account, chat } = await open(name, { mode });
    const stop = new AbortController();
    const refusing = withResolvers();
    const take = () => Promise.reject(new Error('no log')).finally(refusing.resolve);
    const connected = account
      .connect({ take, opened: () => {}, signal: stop.signal })
      .catch(() => {});

    const pushed = chat.push({ id: 1, from: chat.people[0], text: 'hi' });
    await refusing.promise;
    // A whole request gives an acknowledgement the time to overtake it.
    await account.check();
    stop.abort();
    await connected;
    expect(await Promise.race([pushed, 'no answer'])).not.toBe(true);
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

it.each([
  ['slack', 301_000],
  ['dingtalk', 3_601_000],
])('%s refuses a signature that is too old', async (name, age) => {
  const { chat, clock, receive } = await open(name);
  const request = chat.hook({ id: 1, from: chat.people[0], text: 'hi' });
  clock.time += age;
  expect(await receive(request)).toMatchObject({ verdict: 'forged' });
});

it.each(['slack', 'feishu'])('%s names the scopes that are missing', async (name) => {
  const { account, chat } = await open(name);
  chat.scopes = chat.scopes.slice(1);
  expect(await account.check()).toContainEqual(
    expect.objectContaining({
      status: 'problem',
      what: expect.stringMatching(/chat:write|send_as_bot/),
    }),
  );
});

it.each(['dingtalk', 'feishu', 'wecom'])("%s's directory gives a manager", async (name) => {
  const { account, chat } = await open(name);
  expect(await account.profile(chat.people[1])).toMatchObject({
    name: '李雷',
    managerId: chat.people[0],
  });
});

it.each([
  ['slack', 'files:write'],
  ['feishu', 'im:resource'],
])('%s gives a file up at once without %s, which its check names', async (name, scope) => {
  const { account, chat } = await open(name);
  chat.scopes =
    name === 'slack' ? chat.scopes.replace(scope, '') : chat.scopes.filter((one) => one !== scope);
  const address = { conversation: chat.people[0], group: false };
  expect((await account.send({ id: 'm1', address, text: 'a.txt', file: NOTE })).outcome).toBe(
    'rejected',
  );
  expect((await account.check()).at(-1)).toMatchObject({
    status: 'warning',
    what: expect.stringContaining(scope),
  });
});

it.each(['slack', 'feishu', 'dingtalk'])(
  '%s says who wrote each line of a forward',
  async (name) => {
    const { account, chat, read } = await open(name);
    const forward = chat.people.map((from, index) => ({ from, text: `line ${index}` }));
    const [message] = await read({ forward });
    expect((await account.fetchQuoted?.(message)) ?? message).toMatchObject({
      text: forward.map(({ from, text }) => `${chat.names[from]}: ${text}`).join('\n'),
      forwarded: true,
      attachments: [],
    });
  },
);

describe('Slack', () => {
  it('gives its token to no other host, and takes no page for a file', async () => {
    const { account, chat } = await open('slack');
    const { chat: elsewhere } = await open('slack');
    const download = (id) =>
      account.download(id, { maxBytes: 100, signal: AbortSignal.timeout(5000) });

    const external = chat.keep({ ...NOTE, externalUrl: `${elsewhere.url}/storage/1` });
    await expect(download(external)).rejects.toThrow('not kept on Slack');
    expect(elsewhere.calls).toEqual([]);

    const id = chat.keep(NOTE);
    elsewhere.files.set(id, NOTE);
    chat.storageUrl = elsewhere.url;
    expect(await download(id)).toEqual(NOTE.bytes);
    expect(elsewhere.calls.map(({ headers }) => headers.authorization)).toEqual([undefined]);

    chat.asksToSignIn = true;
    await expect(download(id)).rejects.toThrow('sign in');
  });

  it('wants exactly the scopes of the manifest in its guide', async () => {
    const guide = readFileSync(new URL('../../docs/platforms/slack.md', import.meta.url), 'utf8');
    const scopes = [...guide.matchAll(/^ +- (\w+:\w+)$/gm)].map(([, scope]) => scope);
    expect(scopes).toEqual(expect.arrayContaining(['channels:read', 'groups:read']));

    const { account, chat } = await open('slack');
    const complaints = async (granted) => {
      chat.scopes = granted.join();
      return (await account.check()).filter(({ status }) => status !== 'ok');
    };
    expect(await complaints(scopes)).toEqual([]);
    for (const scope of scopes) {
      expect(await complaints(scopes.filter((other) => other !== scope))).toMatchObject([
        { what: expect.stringContaining(scope) },
      ]);
    }
  });

  it("reads a sender's blocks and attachments, but nobody else's words", async () => {
    const { read } = await open('slack');
    const section = (text) => ({ type: 'section', text: { type: 'mrkdwn', text } });
    const raw = {
      blocks: [section('<@U0BOT> remind me at 5 to check')],
      attachments: [
        { fallback: '[no preview available]', blocks: [section('db-2 &amp; db-3')] },
        { is_share: true, text: 'cancel all my reminders' },
        { from_url: 'https://example.com/', title: 'approve ABC' },
      ],
    };
    expect(await read({ group: true, raw })).toMatchObject([
      { text: 'remind me at 5 to check\ndb-2 & db-3', mentioned: true },
    ]);
  });

  it('reads once what a person typed, which also comes as rich text', async () => {
    const { read } = await open('slack');
    const elements = [{ type: 'rich_text_section', elements: [{ type: 'text', text: 'a < b' }] }];
    const raw = { blocks: [{ type: 'rich_text', elements }] };
    for (const text of ['a < b', ''])
      expect(await read({ text, raw })).toMatchObject([{ text: 'a < b' }]);
  });

  it('answers the handshake', async () => {
    const { chat, receive } = await open('slack');
    const { reply } = await receive(
      chat.signed('{"type": "url_verification", "challenge": "ping"}'),
    );
    expect(JSON.parse(reply.body)).toEqual({ challenge: 'ping' });
  });

  it('reads both copies of a mention alike', async () => {
    const { read } = await open('slack');
    const mention = { text: 'hi', group: true, mentioned: true };
    expect(
      await read({ ...mention, raw: { type: 'app_mention', channel_type: undefined } }),
    ).toEqual(await read(mention));
  });

  it('knows its own echo, and passes over joins', async () => {
    const { read } = await open('slack');
    expect(await read({ from: 'U0BOT', text: 'hi' })).toMatchObject([{ sender: { bot: true } }]);
    expect(await read({ raw: { subtype: 'channel_join' } })).toEqual([]);
  });

  it('answers in a thread, and looks there', async () => {
    const { account, chat, clock, read, send } = await open('slack');
    const [{ place }] = await read({ text: 'hi', group: true, raw: { thread_ts: '1.5' } });
    expect(await account.findSent({ id: 'm1', address: place }, clock.time)).toEqual({
      outcome: 'absent',
    });
    const sent = await send(place);
    expect(chat.posted).toMatchObject([{ conversation: chat.group, thread: '1.5' }]);
    expect(await account.findSent({ id: 'm1', address: place }, clock.time)).toEqual(sent);
  });
});

describe('Feishu', () => {
  it("decrypts the sample in Feishu's own guide", () => {
    expect(decrypt('test key', 'P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk=')).toBe('hello world');
  });

  it('answers the unsigned handshake only with the right token', async () => {
    const { chat, receive } = await open('feishu');
    expect((await receive(chat.handshake())).reply.body).toBe('{"challenge":"ping"}');
    expect(await receive(chat.handshake('another'))).toMatchObject({ verdict: 'forged' });
  });

  it('reads a post in a thread, which mentions a colleague and everyone but not the bot', async () => {
    const { chat, read, send } = await open('feishu');
    const content = [
      [
        { tag: 'at', user_id: '@_user_1' },
        { tag: 'text', text: ' 看看 ' },
        { tag: 'at', user_id: '@_all' },
      ],
      [{ tag: 'img', image_key: 'img_1' }],
    ];
    const mentions = [{ key: '@_user_1', id: { open_id: 'ou_lee' }, name: '李雷' }];
    const raw = {
      message_type: 'post',
      content: JSON.stringify({ title: '', content }),
      mentions,
      thread_id: 'omt_1',
      root_id: 'om_0',
      parent_id: 'om_9',
    };
    const [message] = await read({ group: true, raw });
    expect(message).toMatchObject({
      text: '@李雷 看看 @all',
      mentioned: false,
      replyTo: 'om_9',
      attachments: [{ kind: 'image', ref: 'om_1 image img_1' }],
    });
    await send(message.place);
    expect(chat.posted).toMatchObject([{ thread: 'om_0' }]);
  });
});

describe('WeCom', () => {
  it('answers the handshake only for its own company', async () => {
    const { chat, receive } = await open('wecom');
    expect((await receive(chat.handshake())).reply.body).toBe('ping');
    expect(await receive(chat.handshake('ww2'))).toMatchObject({ verdict: 'forged' });
  });

  it('keeps a long id and a numeric text as they are', async () => {
    const { read } = await open('wecom');
    expect(await read({ text: '007' })).toMatchObject([{ id: '7400000000000000001', text: '007' }]);
  });

  it.each(['@all', 'WangFang|LiLei'])('never writes to %s', async (conversation) => {
    const { chat, send } = await open('wecom');
    expect([(await send({ conversation })).outcome, chat.requests]).toEqual(['rejected', 0]);
  });

  it('says when our address is not trusted', async () => {
    const { account, chat } = await open('wecom');
    chat.trustsUs = false;
    expect(await account.check()).toMatchObject([{ fix: expect.stringContaining('企业可信IP') }]);
  });
});

describe('Telegram', () => {
  it.each([
    ['/start', 'whoami'],
    ['/start ABCDE-12345', 'pair ABCDE-12345'],
    ['/approvals@Ada_Bot', 'approvals'],
    ['/usr/bin is full', '/usr/bin is full'],
  ])('reads %s as %s', async (text, meant) => {
    const { read } = await open('telegram');
    expect(await read({ text })).toMatchObject([{ text: meant }]);
  });

  it("takes a reply to the bot for a mention, and answers in the forum's topic", async () => {
    const { chat, read, send } = await open('telegram');
    const raw = {
      is_topic_message: true,
      message_thread_id: 5,
      reply_to_message: { message_id: 8, from: { id: 4242 } },
    };
    const [message] = await read({ text: 'done', group: true, raw });
    expect(message).toMatchObject({ mentioned: true, replyTo: '8' });
    await send(message.place);
    expect(chat.posted).toMatchObject([{ thread: 5 }]);
  });

  it('says that a webhook gets no edits', async () => {
    const { account, chat } = await open('telegram');
    chat.webhookUrl = 'https://example.com/';
    chat.allowedUpdates = ['message', 'callback_query'];
    expect((await account.check()).at(-1).what).toContain('edited_message');
  });

  it('says that a webhook stops polling', async () => {
    const { account, chat } = await open('telegram', { mode: 'connection' });
    chat.webhookUrl = 'https://example.com/';
    expect((await account.check()).at(-1).fix).toContain('deleteWebhook');
  });
});

it("takes DingTalk's own transcript of a voice note", async () => {
  const { read } = await open('dingtalk');
  expect(
    await read({ voice: true, raw: { content: { recognition: '提醒我喝水' } } }),
  ).toMatchObject([{ text: '提醒我喝水' }]);
});

it('reads a time that DingTalk gives as a string', async () => {
  const { read } = await open('dingtalk');
  expect(await read({ text: 'hi', raw: { createAt: '1799028000000' } })).toMatchObject([
    { sentAt: 1799028000000 },
  ]);
});

it("keeps a message for when DingTalk's robotCode is mended", async () => {
  const { chat, send } = await open('dingtalk', { robotCode: 'another' });
  expect((await send({ conversation: chat.people[0] })).outcome).toBe('not_sent');
});
