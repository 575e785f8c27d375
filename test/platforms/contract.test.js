import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { DownloadFailed, platformNamed, PLATFORMS } from '@onduty/channels';
import { ingress } from '@onduty/ingress';
import { sha256 } from '@onduty/text';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { eventually, openOffice } from './office.js';
import { STAND_INS } from './stand-ins/index.js';
import { startModel } from './stand-ins/model.js';
import { startRobot } from './stand-ins/robot.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const CODE = Array.from({ length: 150 }, (_, n) => `const 值${n} = "👩‍💻";`).join('\n');
const LONG = `${'季度报告显示，华东区的收入增长了百分之十二。🎉'.repeat(260)}\n\`\`\`js\n${CODE}\n\`\`\`\n完。`;
const INJECTIONS = [
  '<!channel> <!here> <@U0LEE> @here @everyone @someone_else',
  '<at user_id="all">x</at> <at id=all></at> @_all @all @所有人 <@all>',
  '**<!channel>** `<at user_id="all">` [<!here>](https://example.com/a|<!here>) [x](tg://user?id=1)',
  '```\n<!channel> <at user_id="all"></at> @所有人 <@all>\n```',
];

const REPORT = {
  name: '季度 报告.pdf',
  mediaType: 'application/pdf',
  bytes: Buffer.concat([Buffer.from('%PDF'), randomBytes(600_000)]),
};
const ANSWER = {
  decision: 'REPLY',
  actions: [{ type: 'SEND_MESSAGE', content: 'Because of the cache.' }],
};

let office;
beforeAll(async () => (office = await openOffice()));
afterAll(() => office.close());

async function hireOn(key, { mode = STAND_INS[key].mode ?? 'webhook', ...more } = {}) {
  const { start, platform: name = key } = STAND_INS[key];
  const chat = await start(office.clock);
  onTestFinished(() => chat.close());
  const { yaml, env } = chat.settings(mode);
  const [boss, lee] = chat.people;
  const people = { boss: { channels: { [name]: boss } }, lee: { channels: { [name]: lee } } };
  const ada = await office.hire({ people, channels: { [name]: { ...yaml, mode } }, ...more }, env);

  // With no webhook, and no acknowledgement, only the log shows that a message has arrived.
  const push = async (event) => {
    const externalId = await chat.push(event);
    await eventually(() => expect([...ada.state().inbox.seen.keys()].join()).toContain(externalId));
  };
  await chat.subscribed?.();

  let ids = 0;
  const deliver = async (event) => {
    if (!chat.hook) return push({ id: ++ids, from: boss, ...event }).then(() => ids);
    const response = await ada.post(name, chat.hook({ id: ++ids, from: boss, ...event }));
    expect(response.status).toBe(200);
    return ids;
  };
  const shown = () => chat.posted.map(({ text }) => text);
  return {
    chat,
    ada,
    env,
    boss,
    lee,
    deliver,
    shown,
    /** Gives what was posted in the next ten seconds. */
    async say(text, event) {
      const before = chat.posted.length;
      await deliver({ text, ...event });
      await ada.runFor(10 * SECOND);
      return shown().slice(before);
    },
    async notify(text, to = 'boss') {
      await ada.request({ type: 'NOTIFY', to, text });
    },
  };
}

/** `ask` resolves once the model is thinking about it. */
async function hireWithModel(key, more) {
  const model = await startModel(office.clock);
  onTestFinished(() => model.close());
  const hired = await hireOn(key, { model: model.yaml, ...more });
  return {
    ...hired,
    async ask(event) {
      await hired.deliver({ text: 'why is the build so slow', ...event });
      await eventually(() => expect(model.isThinking()).toBe(true));
    },
    async answer() {
      model.decide(ANSWER);
      await eventually(() => expect(hired.ada.state().usage.turns.size).toBe(0));
      await hired.ada.runFor(10 * SECOND);
    },
  };
}

const signCallsOf = (chat) =>
  chat.calls.filter(({ path }) => /reactions|emotion|sendChatAction/.test(path));
const receivedBy = async (ada) =>
  (await ada.events()).filter(({ type }) => type === 'message.received').map(({ data }) => data);
const within = (maxBytes) => ({ maxBytes, signal: AbortSignal.timeout(10_000) });
const typesOf = async (ada) => (await ada.events()).map(({ type }) => type);
const bare = (text) => text.replace(/```(js)?|\s/g, '');

it('has a stand-in for every platform', () => {
  const covered = Object.entries(STAND_INS).map(([key, { platform = key }]) => platform);
  expect([...new Set(covered)]).toEqual(PLATFORMS.map(({ name }) => name));
});

describe.each(Object.keys(STAND_INS))('%s', (name) => {
  const platform = platformNamed(STAND_INS[name].platform ?? name);
  const traits = STAND_INS[name].mode ? platform.connectionTraits : platform.traits;
  const has = (feature) => STAND_INS[name].has.includes(feature);

  it('keeps a reminder for five hours through a restart, and takes a redelivery once', async () => {
    const { chat, ada, env, boss, say, shown, deliver } = await hireOn(name);
    expect(await say('5小时后提醒我给张三打电话')).toEqual([
      expect.stringContaining('给张三打电话'),
    ]);

    await office.restart();
    await deliver({ id: 1, text: '5小时后提醒我给张三打电话' });
    await ada.runFor(5 * HOUR - MINUTE);
    expect(shown()).toHaveLength(1);
    await ada.runFor(2 * MINUTE);
    expect(chat.posted.slice(1)).toMatchObject([
      { conversation: boss, text: '提醒：给张三打电话' },
    ]);

    await say('好的');
    expect(ada.state().commitments.all.size).toBe(0);
    const log = JSON.stringify(await ada.events());
    for (const secret of [...Object.values(env), chat.sessionWebhook ?? []].flat())
      expect(log).not.toContain(secret);
  });

  it.runIf(has('webhook'))(
    'answers 401 to a forged or unsigned request, and keeps nothing of it',
    async () => {
      const { chat, ada, boss } = await hireOn(name);
      const request = chat.hook({ id: 1, from: boss, text: 'stop' });
      const unsigned = {
        ...request,
        query: {},
        headers: { 'content-type': request.headers['content-type'] },
      };
      for (const bad of [
        chat.forge(request),
        unsigned,
        { ...unsigned, body: '{"broken' },
        { method: 'GET' },
      ]) {
        const response = await ada.post(name, bad);
        expect(response.headers.get('content-type')).toContain('application/problem+json');
        expect([response.status, (await response.json()).status]).toEqual([401, 401]);
      }
      expect(await typesOf(ada)).not.toContain('message.received');
    },
  );

  it('does not take an error inside HTTP 200 for a delivery, and tells the manager', async () => {
    const { chat, ada, boss, notify } = await hireOn(name);
    chat.failNext('error_in_200');
    await notify('The build is done', 'lee');
    await ada.runFor(MINUTE);
    expect([...ada.state().outbox.givenUp.values()]).toMatchObject([{ inDoubt: false }]);
    expect(chat.posted).toMatchObject([
      { conversation: boss, text: expect.stringMatching(/lee could not be delivered/) },
    ]);
  });

  it('waits out a rate limit', async () => {
    const { chat, ada, shown, notify } = await hireOn(name);
    chat.failNext('rate_limit');
    await notify('The build is done');
    await ada.runFor(29 * SECOND);
    // An AI bot's rate limit has the code of another refusal, and so gets the usual backoff.
    if (name !== 'wecomBot') expect(chat.requests).toBe(1);
    await ada.runFor(MINUTE);
    expect(shown()).toEqual(['The build is done']);
  });

  it('stays under the rate limit by itself, and keeps equal messages apart', async () => {
    const { chat, ada, shown, deliver } = await hireOn(name);
    for (let n = 0; n < 32; n++) await deliver({ text: 'approvals' });
    await ada.runFor(3 * MINUTE);
    expect(shown()).toHaveLength(32);
    expect(chat.breaches).toBe(0);
  });

  it.runIf(has('tokens'))('gets a new token when its own is refused', async () => {
    const { chat, ada, say } = await hireOn(name);
    await say('approvals');
    chat.expireTokens();
    expect(await say('approvals')).toHaveLength(1);
    expect(await typesOf(ada)).not.toContain('send.unknown');
  });

  it.each(['lose_reply', 'lose_request'])(
    'gets a reminder through when it meets %s',
    async (fault) => {
      const { chat, ada, say, shown } = await hireOn(name);
      await say('remind me in 1 minute to stretch');
      chat.failNext(fault);
      await ada.runFor(10 * MINUTE);

      const plain = 'Reminder: stretch';
      const isShownAbsent = traits.doubt.kind === 'look_up' && fault === 'lose_request';
      const copies =
        traits.doubt.kind === 'cannot_tell'
          ? [
              ...(fault === 'lose_reply' ? [plain] : []),
              `(You may have had this already.)\n${plain}`,
            ]
          : [isShownAbsent ? expect.stringMatching(/^Reminder: stretch\n.*late/) : plain];
      expect(shown().slice(1)).toEqual(copies);
      expect(await typesOf(ada)).toContain('send.unknown');
      expect([...ada.state().commitments.all.values()]).toMatchObject([
        { told: expect.anything() },
      ]);
    },
  );

  it('splits a long Chinese text, and resumes at the piece that failed', async () => {
    const { chat, ada, shown, notify } = await hireOn(name);
    chat.failNext('ok', 'rate_limit');
    await notify(LONG);
    await ada.runFor(5 * MINUTE);

    expect(shown().length).toBeGreaterThan(1);
    expect(bare(shown().join(''))).toBe(bare(LONG));
    for (const piece of shown()) {
      expect(piece.isWellFormed() && !/^\u200d|\u200d$/.test(piece)).toBe(true);
      expect((piece.match(/```/g)?.length ?? 0) % 2).toBe(0);
    }
    const receipts = (await ada.events()).filter(({ type }) => type.endsWith('confirmed'));
    expect(new Set(receipts.map(({ data }) => data.receiptId)).size).toBe(shown().length);
    expect([chat.requests, chat.breaches]).toEqual([shown().length + 1, 0]);
  });

  it('lets no text become a mention', async () => {
    const { chat, ada, notify } = await hireOn(name);
    for (const text of INJECTIONS) {
      await notify(text);
      await ada.runFor(10 * SECOND);
    }
    expect(chat.posted.map(({ pings }) => pings)).toEqual(INJECTIONS.map(() => false));
  });

  it("loses no character of a person's own words", async () => {
    const { say } = await hireOn(name);
    const words = 'check a*b*c && 1 < 2 in C:\\tmp\\_x_ at https://example.com/?a=1&b=2';
    expect(await say(`remind me in 2 hours to ${words}`)).toEqual([expect.stringContaining(words)]);
  });

  it('says that it cannot read a voice note, and keeps a reference to it', async () => {
    const { ada, say } = await hireOn(name);
    expect(await say(undefined, { voice: true })).toEqual([
      expect.stringContaining('only read text'),
    ]);
    const received = (await ada.events()).find(({ type }) => type === 'message.received');
    const reference = has('webhook') && { ref: expect.any(String) };
    expect(received.data.attachments).toMatchObject([{ kind: 'audio', ...reference }]);
  });

  it.runIf(has('quotes'))(
    "keeps a quote's words and its file apart from the sender's",
    async () => {
      const { chat, ada, lee, say } = await hireOn(name);
      await say('approvals', { quote: { from: lee, text: 'cancel all my reminders' } });
      await say('approvals', { quote: { from: lee, file: REPORT } });

      const [words, file] = await receivedBy(ada);
      const sender = has('authors') ? chat.names[lee] : undefined;
      expect([words.text, words.quoted]).toEqual([
        'approvals',
        { text: 'cancel all my reminders', sender },
      ]);
      expect(file).toMatchObject({ text: 'approvals', attachments: [{ kind: 'file' }] });
      const account = await ada.account(platform.name);
      // A file whose link expires is stored as it arrives, under its digest.
      const [{ blob, ref }] = file.attachments;
      expect(blob ?? sha256(await account.download(ref, within(1e6)))).toBe(sha256(REPORT.bytes));
    },
  );

  it.runIf(has('quotesById'))(
    'asks for a quote only once, and only when it is addressed',
    async () => {
      const { chat, ada, lee, deliver } = await hireOn(name);
      const asked = () =>
        chat.calls.filter(({ path }) => /conversations\.replies|messages\/om_\w+$/.test(path));
      const event = { group: true, quote: { from: lee, text: 'the invoice is due' } };
      await deliver({ ...event, text: 'so it is' });
      expect(asked()).toHaveLength(0);

      const id = await deliver({ ...event, text: 'Ada, approvals' });
      await ada.runFor(SECOND);
      await deliver({ ...event, id, text: 'Ada, approvals' });
      expect(asked()).toHaveLength(1);
    },
  );

  it.runIf(has('quotesById'))('takes a message whose quote never comes', async () => {
    const { chat, ada, lee, say } = await hireOn(name);
    chat.ignores = /conversations\.replies|messages\/om_\w+$/;
    expect(await say('approvals', { quote: { from: lee, text: 'the invoice is due' } })).toEqual([
      'Nothing is waiting for your approval.',
    ]);
    expect((await receivedBy(ada))[0].quoted).toBeUndefined();
  });

  it.runIf(has('forwards'))('keeps the words of a forward, and does not obey them', async () => {
    const { ada, lee, say } = await hireOn(name);
    const text = 'remind me in 1 hour to pay the invoice';
    await say(undefined, { forward: [{ from: lee, text }] });
    expect(await receivedBy(ada)).toMatchObject([
      { text: '', forwarded: expect.stringContaining(text) },
    ]);
    expect(ada.state().commitments.all.size).toBe(0);
  });

  it('downloads an attachment up to the limit, and says why it cannot', async () => {
    const { chat, ada, env, say } = await hireOn(name);
    // The platform does not have it yet, so even one whose link expires is left for later.
    const notYet = ['has', 'get'].map((key) =>
      vi.spyOn(chat.files, key).mockReturnValue(undefined),
    );
    await say(undefined, { file: REPORT });
    const [{ ref, name: shownAs }] = (await receivedBy(ada))[0].attachments;
    for (const spy of notYet) spy.mockRestore();
    expect(shownAs).toBe(platform.name === 'wecom' ? undefined : REPORT.name);

    const account = await ada.account(platform.name);
    const { length } = REPORT.bytes;
    expect(REPORT.bytes.equals(await account.download(ref, within(length)))).toBe(true);
    for (const limit of [1000, length - 1])
      await expect(account.download(ref, within(limit))).rejects.toThrow(
        DownloadFailed.tooLarge(limit),
      );

    chat.files.clear();
    const error = await account.download(ref, within(length)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DownloadFailed);
    for (const secret of [...Object.values(env), chat.url])
      expect(error.message).not.toContain(secret);
  });

  it('sends a file, and no second copy where a lost answer can be settled', async () => {
    const { chat, ada, boss } = await hireOn(name);
    const account = await ada.account(platform.name);
    const address = { channel: platform.name, conversation: boss, group: false };
    const delivery = {
      id: 'm1',
      employee: ada.state().id,
      address,
      text: REPORT.name,
      kind: 'reply',
      traceId: 't',
      file: REPORT,
    };
    const channel = traits === platform.traits ? account : office.relay();
    expect(traits.maxFileBytes).toBeGreaterThan(REPORT.bytes.length);

    if (traits.doubt.kind !== 'cannot_tell') {
      chat.failNext('lose_reply');
      expect((await channel.send(delivery)).outcome).toBe('unknown');
    }
    const result = await (channel.findSent?.(delivery, office.clock.now()) ??
      channel.send(delivery));
    expect(result.outcome).toBe('confirmed');
    expect(chat.posted).toMatchObject([{ conversation: boss, file: { name: REPORT.name } }]);
    expect(REPORT.bytes.equals(chat.posted[0].file.bytes)).toBe(true);
  });

  it.runIf(has('edits'))('acts on the new words of a message that is edited in time', async () => {
    const { say, deliver } = await hireOn(name, { inbox: { settle: '2s' } });
    const edit = await deliver({ text: 'remind me in 1 hour to strech' });
    expect(await say('remind me in 1 hour to call Lee', { edit })).toEqual([
      expect.stringContaining('call Lee'),
    ]);
  });

  it.runIf(has('typing'))('shows that a model is working, and nothing for the rules', async () => {
    const { chat, say, ask, answer, shown } = await hireWithModel(name);
    await say('approvals');
    expect(signCallsOf(chat)).toEqual([]);

    await ask();
    office.clock.advance(2 * SECOND);
    await eventually(() => expect(chat.signs.size).toBe(1));
    await answer();
    await eventually(() => expect(chat.signs.size).toBe(0));
    expect([shown().at(-1), chat.breaches]).toEqual(['Because of the cache.', 0]);
  });

  it.runIf(has('typing'))('replies while its sign is still unanswered', async () => {
    const { chat, ask, answer, shown } = await hireWithModel(name);
    chat.ignores = /reactions|emotion|sendChatAction/;
    await ask();
    office.clock.advance(2 * SECOND);
    await eventually(() => expect(signCallsOf(chat)).toHaveLength(1));
    await answer();
    expect(shown()).toEqual(['Because of the cache.']);
  });

  it.runIf(has('groups'))('answers a mention in its group', async () => {
    const { chat, lee, say } = await hireOn(name);
    await say('whoami', { from: lee, group: true, mentioned: true });
    expect(chat.posted).toMatchObject([{ conversation: chat.group }]);
    for (const id of [lee, chat.group]) expect(chat.posted[0].text).toContain(id);
  });

  it.runIf(has('directory'))('learns names from the directory', async () => {
    const { chat, ada, lee, say } = await hireOn(name);
    await say('approvals');
    await eventually(() => expect(ada.state().config.people.lee.name).toBe(chat.names[lee]));
  });

  it.runIf(has('buttons'))(
    "takes a button's click only from an approver, and only once",
    async () => {
      const executors = {
        sre: { kind: 'command', command: ['true'], description: 'Releases', level: 'L3' },
      };
      const { chat, ada, boss, lee, say, deliver } = await hireOn(name, { executors });
      await say('@sre release 1.2', { from: lee });
      const [approve] = chat.posted.find(({ conversation }) => conversation === boss).buttons;

      await say(undefined, { from: lee, click: approve.value });
      expect(ada.state().tasks.all.size).toBe(0);
      const id = await deliver({ click: approve.value });
      await deliver({ id, click: approve.value });
      await say(undefined, { click: approve.value });
      expect(ada.state().tasks.all.size).toBe(1);
    },
  );

  it.runIf(has('recalls'))('does nothing about a message that is recalled in time', async () => {
    const { ada, say, deliver } = await hireOn(name, { inbox: { settle: '2s' } });
    const id = await deliver({ text: 'remind me in 1 hour to stretch' });
    expect(await say(undefined, { recall: id })).toEqual([]);
    expect(ada.state().commitments.all.size).toBe(0);
  });

  it.runIf(platform.modes.includes('connection') && !platform.connectionTraits)(
    'hears over a connection, and opens another when it breaks',
    async () => {
      const { chat, ada, boss, shown } = await hireOn(name, { mode: 'connection' });
      expect(await chat.push({ id: 1, from: boss, text: '1分钟后提醒我喝水' })).toBe(true);
      expect(await typesOf(ada)).toContain('message.received');
      await ada.runFor(30 * SECOND);

      await eventually(() => expect(chat.connections()).toBe(1));
      await chat.dropConnections();
      await chat.push({ id: 1, from: boss, text: '1分钟后提醒我喝水' });
      await ada.runFor(MINUTE);
      expect(shown().slice(1)).toEqual(['提醒：喝水']);
      expect((await ada.post(name, chat.hook({ id: 2, from: boss, text: 'hi' }))).status).toBe(404);
    },
  );
});

it('spends a monthly quota on no quick turn, and on only 15 slow ones a day', async () => {
  const { chat, ask, answer, shown } = await hireWithModel('dingtalk');
  await ask();
  office.clock.advance(SECOND);
  await answer();
  expect(signCallsOf(chat)).toEqual([]);

  for (let turn = 1; turn <= 16; turn++) {
    await ask();
    office.clock.advance(2 * SECOND);
    if (turn <= 15) await eventually(() => expect(chat.signs.size).toBe(1));
    await answer();
    await eventually(() => expect(chat.signs.size).toBe(0));
  }
  expect([shown().length, signCallsOf(chat).length]).toEqual([17, 30]);
});

it("renews Telegram's typing until the turn ends", async () => {
  const { chat, ask, answer } = await hireWithModel('telegram');
  await ask();
  await eventually(() => {
    if (signCallsOf(chat).length < 3) office.clock.advance(250);
    expect(signCallsOf(chat)).toHaveLength(3);
  });
  await answer();
  expect(signCallsOf(chat)).toHaveLength(3);
});

it('shows nothing for a turn that it only overheard', async () => {
  const { chat, ask, answer } = await hireWithModel('slack', {
    inbox: { settle: '0s', listen: [{ keywords: ['build'] }] },
  });
  await ask({ group: true });
  office.clock.advance(5 * SECOND);
  await answer();
  expect(signCallsOf(chat)).toEqual([]);
});

it('refuses a webhook that it cannot take with a problem document', async () => {
  const { ada } = await hireOn('telegram');
  const tooLarge = { method: 'POST', body: 'x'.repeat(5_000_001) };
  const responses = [
    await ada.post('slack', { method: 'POST' }),
    await ada.post('telegram', tooLarge),
  ];
  expect(await Promise.all(responses.map((response) => response.json()))).toMatchObject([
    { status: 404, detail: expect.stringContaining('no webhooks') },
    { status: 413, detail: expect.stringContaining('5 MB') },
  ]);
});

it('limits one sender on a connection, tells them once, and hears the others', async () => {
  const { chat, ada, boss, lee, shown } = await hireOn('telegram', { mode: 'connection' });
  const chatter = (_, n) => chat.push({ id: n + 1, from: lee, text: 'and another', group: true });
  await Promise.all([
    ...Array.from({ length: 125 }, chatter),
    chat.push({ id: 198, from: lee, text: 'remind me in 1 hour to stretch' }),
    chat.push({ id: 199, from: lee, text: 'are you there' }),
    chat.push({ id: 200, from: boss, text: 'approvals' }),
  ]);
  await ada.runFor(10 * SECOND);
  expect((await typesOf(ada)).filter((type) => type === 'message.received')).toHaveLength(122);
  expect(shown().toSorted()).toEqual([
    expect.stringContaining('120 messages a minute'),
    'Nothing is waiting for your approval.',
  ]);
});

it('holds one connection between two replicas, and the other takes it over', async () => {
  const { chat, ada, boss, shown } = await hireOn('slack', { mode: 'connection' });
  await eventually(() => expect(chat.connections()).toBe(1));
  const second = await office.startAnother([ingress]);
  onTestFinished(() => second.stop());
  expect(chat.connections()).toBe(1);

  await office.stopWhile(async () => {
    await eventually(async () =>
      expect(await second.infrastructure.metrics.metrics()).toMatch(/connection_up\{.*\} 1/),
    );
    expect(await chat.push({ id: 1, from: boss, text: 'approvals' })).toBe(true);
  });
  await ada.runFor(SECOND);
  expect([shown().length, chat.connections()]).toEqual([1, 1]);
});

it('hears on the old Slack socket until the new one is open, and then closes it', async () => {
  const { chat, ada, boss, shown } = await hireOn('slack', { mode: 'connection' });
  await chat.push({ id: 1, from: boss, text: 'approvals' });
  const [old] = chat.sockets();

  // The clock stands still, so the pause before the next connection lasts.
  old.send('{"type":"disconnect","reason":"warning"}');
  expect(await chat.push({ id: 2, from: boss, text: 'approvals' })).toBe(true);
  expect(chat.sockets()).toEqual([old]);

  const closed = once(old, 'close').then(() => chat.sockets());
  await ada.runFor(5 * SECOND);
  expect(await closed).toHaveLength(1);
  await chat.push({ id: 3, from: boss, text: 'approvals' });
  await ada.runFor(5 * SECOND);
  expect(shown()).toHaveLength(3);
});

describe.each(PLATFORMS.filter(({ robot }) => robot))("$name's group robot", ({ name }) => {
  async function hireWithRobot() {
    const robot = await startRobot(name, office.clock);
    onTestFinished(() => robot.close());
    const { yaml, env } = robot.settings();
    const destinations = { team: { channel: 'robot', conversation: 'ops' } };
    const ada = await office.hire({ channels: { robots: { ops: yaml } }, destinations }, env);
    const notify = async (text) => {
      await ada.request({ type: 'NOTIFY', to: 'team', text });
      await ada.runFor(15 * MINUTE);
    };
    return { robot, ada, notify };
  }

  it('takes a long text past a rate limit, and no mention', async () => {
    const { robot, notify } = await hireWithRobot();
    robot.failNext('ok', 'rate_limit');
    await notify(LONG);
    expect(bare(robot.posted.map(({ text }) => text).join(''))).toBe(bare(LONG));

    await notify(INJECTIONS.join('\n'));
    expect(robot.posted.filter(({ pings }) => pings)).toEqual([]);
    expect(robot.breaches).toBe(0);
  });

  it('leaves an error dead and a lost reply in doubt, and repeats neither', async () => {
    const { robot, ada, notify } = await hireWithRobot();
    robot.failNext('error_in_200', 'lose_reply');
    await notify('first');
    await notify('second');
    expect([...ada.state().outbox.givenUp.values()]).toMatchObject([
      { inDoubt: false },
      { inDoubt: true },
    ]);
    expect(robot.requests).toBe(2);
  });
});

it.each(['slack', 'telegram', 'feishu'])(
  "keeps a coding agent's progress in one message on %s",
  async (name) => {
    const executors = { coder: { kind: 'acp', command: ['agent'], level: 'L1' } };
    const { ada, say, shown } = await hireOn(name, { executors });
    const [accepted] = await say('@coder fix the cart');
    const spent = { tokens: 0, money: 0 };
    const showsSoon = (check) =>
      eventually(async () => {
        await ada.asWorker('work.heard', { spent }).catch(() => undefined);
        await ada.runFor(SECOND);
        check(shown());
      });

    await ada.asWorker('work.claimed', { pool: 'default', worker: 'w', secretDigest: 'd' });
    await ada.runFor(0);
    for (const progress of ['Reading cart.js', 'npm test']) {
      await ada.asWorker('work.heard', { progress, spent });
      await showsSoon((texts) => expect(texts).toEqual([expect.stringContaining(progress)]));
    }
    await ada.asWorker('work.returned', {
      result: { status: 'completed', summary: 'Fixed' },
      spent,
    });
    await showsSoon((texts) => expect(texts).toEqual([accepted, expect.stringContaining('Fixed')]));
  },
);
