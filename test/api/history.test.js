import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { answerWithCall } from '../support/tool-call.js';
import { CONFIG, itemsOf, messageFrom, startInstance } from './instance.js';

let instance;
beforeAll(async () => {
  instance = await startInstance();
}, 120_000);
afterAll(() => instance?.stop());

it("rehearses and stores a reminder's code whole, and no other", async () => {
  const { admin } = await instance.hire();
  const words = 'collect the parcel, locker passcode: 884213';
  const request = messageFrom('sam', `remind me in 2 hours to ${words}`);

  const rehearsal = await admin.post('/rehearse').send(request).expect(200);
  expect(rehearsal.body.actions).toMatchObject([{ description: words }]);

  await admin.post('/messages').send(messageFrom('kim', 'my bank PIN is 550912')).expect(202);
  await admin.post('/messages').send(request).expect(202);
  await vi.waitFor(
    async () =>
      expect(await itemsOf(admin, '/commitments')).toMatchObject([{ description: words }]),
    20_000,
  );
  const events = JSON.stringify(await itemsOf(admin, '/events'));
  expect(events).toContain('my bank PIN is [secret]');
  expect(events).not.toContain('PIN is 550912');
  expect(await itemsOf(admin, '/search?person=sam&q=884213')).toEqual([]);
  expect(await itemsOf(admin, '/search?person=sam&q=parcel')).toMatchObject([
    { text: expect.stringContaining('passcode: [secret]') },
  ]);
});

describe('GET /search', () => {
  let team;
  beforeAll(async () => {
    team = await instance.hire();
    const said = [
      ['sam', 'team', '数据库迁移定在周五晚上'],
      ['kim', 'team', 'We decided on the okapi as our mascot'],
      ['kim', 'sales', 'The okapi deal is closed'],
      ['sam', 'u-sam', 'I do not like the okapi'],
    ];
    for (const [day, [person, conversation, text]] of said.entries()) {
      const sentAt = `2026-03-0${day + 1}T10:00:00.000Z`;
      const fields = { id: `m${day}`, conversation, group: conversation !== 'u-sam', sentAt };
      await team.admin
        .post('/messages')
        .send(messageFrom(person, text, fields))
        .expect(202);
    }
  });
  const idsFor = async (client, query) =>
    (await itemsOf(client, `/search?${new URLSearchParams(query)}`)).map(({ id }) => id);

  it('gives each message with its id, its sender and its time', async () => {
    expect(await itemsOf(team.sam, `/search?q=${encodeURI('什么时候迁移数据库？')}`)).toMatchObject(
      [
        {
          id: 'm0',
          conversation: 'team',
          sender: 'sam',
          sentAt: '2026-03-01T10:00:00.000Z',
          text: '数据库迁移定在周五晚上',
        },
      ],
    );
  });

  it.each([
    ['admin', { person: 'sam' }, ['m1', 'm3']],
    ['admin', { person: 'sam', conversation: 'u-sam' }, ['m1', 'm3']],
    ['admin', { person: 'sam', conversation: 'team' }, ['m1']],
    ['admin', { person: 'sam', conversation: 'new-group' }, []],
    ['admin', { person: 'kim', conversation: 'u-sam' }, ['m1', 'm2']],
    ['boss', {}, []],
    ['sam', { conversation: 'team' }, ['m1']],
    ['sam', { conversation: 'sales' }, []],
  ])("shows %s's token, for %j, only %j", async (client, query, ids) => {
    expect((await idsFor(team[client], { q: 'okapis', ...query })).sort()).toEqual(ids);
  });

  it.each([
    ['What did Sam say about the okapi?', 'm3'],
    ['What did Kim say about the okapi?', 'm1'],
    ['okapi on 2 March 2026', 'm1'],
    ['2026年3月4日 okapi', 'm3'],
  ])('puts first, for "%s", %s', async (q, id) => {
    expect(await idsFor(team.sam, { q, limit: 1 })).toEqual([id]);
  });

  it('refuses a search as somebody else, as nobody, or for nothing', async () => {
    await team.boss.get('/search?q=okapi&person=sam').expect(403);
    await team.admin.get('/search?q=okapi&person=nobody').expect(404);
    await team.admin.get('/search?q=%20').expect(400);
    expect(await idsFor(team.sam, { q: "the ' \\ \0 ; --" })).toEqual([]);
  });
});

/** A model that makes these look-ups, and then says nothing. Resolves with its configuration. */
async function serveModel(lookups, results) {
  const server = createServer(async (request, response) => {
    const read = (await json(request)).messages.filter(({ role }) => role === 'tool');
    if (read.length > 0) results.push(JSON.parse(read.at(-1).content));
    const [name, fields] = lookups[read.length] ?? ['decide', { decision: 'IGNORE' }];
    answerWithCall(response, name, fields);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { provider: 'openai', model: 'm', baseUrl, timeoutMs: 30_000, maxOutputTokens: 500 };
}

it('lets a model read why it set a reminder, and shows that look-up in "why"', async () => {
  const results = [];
  const lookups = [];
  const model = await serveModel(lookups, results);
  const { admin } = await instance.hire({ ...CONFIG, model });
  const logged = (type) =>
    vi.waitFor(async () => {
      expect(await itemsOf(admin, `/events?type=${type}`)).toHaveLength(1);
    }, 20_000);
  await admin.post('/messages').send(messageFrom('sam', 'remind me in 2 hours to stretch'));
  await logged('commitment.made');
  const [{ id }] = await itemsOf(admin, '/commitments');
  lookups.push(['why', { id }]);
  await admin.post('/messages').send(messageFrom('sam', 'What was that for?', { id: 'asked' }));
  await logged('lookup.finished');

  expect(results).toMatchObject([
    [{ steps: [{ message_from: 'sam' }, { decided_to: ['set a reminder'] }] }],
  ]);
  const story = await itemsOf(admin, '/why/asked');
  expect(story.find(({ type }) => type === 'lookup.finished').data.tool).toBe('why');
});

it('lets a model look things up in Postgres, and tells it when that is down', async () => {
  const results = [];
  const lookups = [
    ['search_history', { query: '迁移' }],
    ['read_history', { since: 'yesterday', from: 'kim' }],
  ];
  const model = await serveModel(lookups, results);
  const { admin } = await instance.hire({ ...CONFIG, model });
  const inTeam = { conversation: 'team', group: true };
  await admin
    .post('/messages')
    .send(messageFrom('kim', '迁移定在周五', inTeam))
    .expect(202);
  const question = messageFrom('sam', '迁移是哪天来着？', { ...inTeam, mentioned: true });

  await admin.post('/rehearse').send(question).expect(200);
  const found = { messages: [{ from: 'kim', text: '迁移定在周五' }] };
  expect(results.splice(0)).toMatchObject([found, found]);

  await instance.postgres.stop();
  await admin.post('/rehearse').send(question).expect(200);
  const failed = { error: expect.stringContaining('the database is unavailable') };
  expect(results).toEqual([failed, failed]);
});
