import { platformNamed } from '@onduty/channels';
import { ingress } from '@onduty/ingress';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { eventually, openOffice } from './office.js';
import { startWecomBot } from './stand-ins/wecom-bot.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;

let office;
beforeAll(async () => (office = await openOffice()));
afterAll(() => office.close());

async function startChat() {
  const chat = await startWecomBot(office.clock);
  onTestFinished(() => chat.close());
  return chat;
}

describe('in an office', () => {
  async function hire() {
    const chat = await startChat();
    const { yaml, env } = chat.settings();
    const [boss, lee] = chat.people;
    const people = { boss: { channels: { wecom: boss } }, lee: { channels: { wecom: lee } } };
    const ada = await office.hire({ people, channels: { wecom: yaml } }, env);
    await chat.subscribed();

    let ids = 0;
    async function say(text, from = boss) {
      const id = await chat.push({ id: ++ids, from, text });
      await eventually(() => expect([...ada.state().inbox.seen.keys()].join()).toContain(id));
      await ada.runFor(15 * SECOND);
    }
    return { chat, ada, lee, say, shown: () => chat.posted.map(({ text }) => text) };
  }

  it.each([
    ['it breaks', (chat) => chat.dropConnections(), 2],
    ['another program takes it', (chat) => accountOn(chat).then((other) => other.check()), 3],
  ])('connects again after %s, and a reminder goes out', async (_, upset, subscriptions) => {
    const { chat, ada, say, shown } = await hire();
    await say('1分钟后提醒我喝水');
    await upset(chat);
    await eventually(() => expect(chat.subscriptions).toBe(subscriptions));
    await ada.runFor(2 * MINUTE);
    expect(shown().slice(1)).toEqual(['提醒：喝水']);
  });

  it('subscribes again when WeCom has forgotten an open socket', async () => {
    const { chat, ada, say, shown } = await hire();
    await say('1分钟后提醒我喝水');
    chat.forgetSubscriber();
    await ada.runFor(2 * MINUTE);
    expect(shown().slice(1)).toEqual([expect.stringMatching(/^提醒：喝水/)]);
  });

  it('keeps a message for somebody who has never written, says why, and sends it once they do', async () => {
    const { chat, ada, lee, say, shown } = await hire();
    chat.haveWritten.delete(lee);
    await ada.request({ type: 'NOTIFY', to: 'lee', text: 'The build is done' });
    await ada.runFor(10 * MINUTE);
    const failed = (await ada.events()).find(({ type }) => type === 'send.failed');
    expect(failed.data.reason).toContain('has never written');

    await say('approvals', lee);
    expect(shown()[0]).toBe('The build is done');
  });

  it('sends through the replica that holds the connection', async () => {
    const { chat, say, shown } = await hire();
    let second;
    await office.stopWhile(async () => {
      await eventually(() => expect(chat.connections()).toBe(0));
      second = await office.startAnother([ingress]);
      await chat.subscribed();
    });
    onTestFinished(() => second.stop());
    await say('approvals');
    expect([shown().length, chat.subscriptions]).toEqual([1, 2]);
  });
});

function accountOn(chat, more) {
  const settings = { ...chat.settings().values, ...more };
  return platformNamed('wecom').account(settings, { mode: 'connection' });
}

describe('its connection', () => {
  async function connect({ take, ...settings } = {}) {
    const chat = await startChat();
    const account = await accountOn(chat, settings);
    const heard = [];
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const ended = account
      .connect({
        take: take ?? (async (items) => void heard.push(...items)),
        opened: () => {},
        signal: stop.signal,
      })
      .catch((error) => error.message);
    return {
      chat,
      ended,
      async read(event) {
        await chat.push({ id: 1, from: 'LiLei', ...event });
        return eventually(() => heard[0] ?? Promise.reject(new Error('nothing yet')));
      },
      send: (text) => account.send({ text, address: { conversation: 'LiLei', group: false } }),
    };
  }

  it.each([
    ['@Ada 提醒我喝水', undefined, '提醒我喝水'],
    ['@小助手\u2005提醒 @李雷 交表', undefined, '提醒 @李雷 交表'],
    ['提醒我写信给 lee@example.com @Ada', undefined, '提醒我写信给 lee@example.com'],
    ['@李雷 看看 @Ada Bot', 'Ada Bot', '@李雷 看看'],
  ])('reads %j in a group', async (content, botName, text) => {
    const { read } = await connect({ botName });
    expect(await read({ group: true, raw: { text: { content } } })).toMatchObject({ text });
  });

  it('reads a transcript, and the words beside a picture', async () => {
    const voice = await connect();
    expect(await voice.read({ voice: true, raw: { voice: { content: '喝水' } } })).toMatchObject({
      text: '喝水',
    });

    const msg_item = [
      { msgtype: 'text', text: { content: '看看' } },
      { msgtype: 'image', image: { url: 'https://example.com/1', aeskey: 'k' } },
    ];
    const mixed = await (
      await connect()
    ).read({ raw: { msgtype: 'mixed', text: undefined, mixed: { msg_item } } });
    expect([mixed.text, mixed.attachments]).toEqual([
      '看看',
      [{ kind: 'image', ref: 'k https://example.com/1', expires: true }],
    ]);
  });

  it('tries again to store a message, which WeCom will not repeat, and sends meanwhile', async () => {
    const offered = [];
    const { chat, send } = await connect({
      async take([{ text }]) {
        if (offered.push(text) === 1) throw new Error('no log');
      },
    });
    await chat.push({ id: 1, from: 'LiLei', text: 'one' });
    await chat.push({ id: 2, from: 'LiLei', text: 'two' });
    expect((await send('hi')).outcome).toBe('confirmed');
    await eventually(() => expect(offered).toEqual(['one', 'one', 'two']));
  });

  it('names a wrong secret to whoever tries to send', async () => {
    const { ended, send } = await connect({ botSecret: 'hunter2' });
    expect(await ended).toBe('errcode 853000');
    expect(await send('hi')).toEqual({
      outcome: 'not_sent',
      reason: 'not connected: errcode 853000',
    });
  });

  it('escapes nothing in code', async () => {
    const { chat, send } = await connect();
    await send('Run `rm *.tmp \\_x` on db_2');
    expect(chat.posted).toMatchObject([{ text: 'Run `rm *.tmp \\_x` on db_2' }]);
  });
});
