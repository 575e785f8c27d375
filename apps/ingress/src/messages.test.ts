import { randomUUID } from 'node:crypto';
import { decodeCommit } from '@onduty/employee';
import { shardOf } from '@onduty/log';
import { systemClock } from '@onduty/runtime';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { AT, configured } from '../../../libs/projections/src/events.fixture.js';
import { eventually, realNats, write } from '../../../libs/projections/src/servers.fixture.js';
import { ingress } from './index.js';
import { serve } from './service.fixture.js';

const ROUTE = '/v1/employees/ada/messages';
let now = Date.parse(AT);
let nats, service;

beforeAll(async () => {
  nats = await realNats();
  const clock = { ...systemClock, now: () => now, at: () => () => undefined };
  service = await serve(ingress, { ONDUTY_NATS_URL: nats.url }, { clock });
  await write(service.log, ...configured('ada'));
});

afterAll(async () => {
  await service.stop();
  await nats.remove();
});

function message(fields = {}) {
  return { id: randomUUID(), conversation: 'c', sender: { id: 'u-boss' }, text: 'hi', ...fields };
}

function post(body) {
  return service.admin.post(ROUTE).type('json').send(body);
}

/** The events in the log for one message id. */
async function logged(externalId) {
  const shard = shardOf('ada', service.log.shards);
  const head = await service.log.lastSequence(shard);
  const events = [];
  for await (const entry of service.log.read(shard, 0, new AbortController().signal)) {
    events.push(...decodeCommit(entry.payload, entry.writer).events);
    if (entry.sequence >= head) break;
  }
  return events.filter(({ data }) => data.externalId === externalId);
}

function expectProblem(response, status, detail) {
  expect(response.status).toBe(status);
  expect(response.type).toBe('application/problem+json');
  expect(response.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
}

it('answers 202 once the message is in the log', async () => {
  const { body } = await post(message({ id: 'm', sentAt: '2027-03-01T18:00:00+08:00' })).expect(
    202,
  );
  expect(await logged('m')).toMatchObject([
    {
      id: body.eventId,
      traceId: body.traceId,
      origin: { kind: 'person', person: 'boss' },
      data: { text: 'hi', sentAt: AT },
    },
  ]);
});

it('wants the admin token', async () => {
  const without = await service.stranger.post(ROUTE).send(message());
  expectProblem(without, 401, /Bearer/);
  expect(without.headers['www-authenticate']).toBe('Bearer');
  await service.stranger.post(ROUTE).auth('wrong', { type: 'bearer' }).send(message()).expect(401);
});

it('looks at the token before it parses the body', async () => {
  expectProblem(await service.stranger.post(ROUTE).type('json').send('{"cut'), 401, /Bearer/);
  await post('{"cut').expect(400);
});

it('knows no other employee', async () => {
  const response = await service.admin.post('/v1/employees/bob/messages').send(message());
  expectProblem(response, 404, /no employee "bob"/);
});

it.each([
  ['a missing field', message({ sender: {} }), 400, /^sender\.id: /],
  ['a wrong type', message({ text: 7 }), 400, /^text: .*string/],
  ['a time with no zone', message({ sentAt: '2027-03-01 10:00' }), 400, /^sentAt: /],
  ['an unknown zone', message({ sender: { id: 's', timezone: 'Mars' } }), 400, /^sender\.timezone/],
  ['a NUL in an id', message({ id: 'a\0' }), 400, /^id: has a NUL/],
  ['a lone surrogate in an id', message({ conversation: '\ud800' }), 400, /^conversation: /],
  ['malformed JSON', '{"id":', 400, /JSON/],
  [
    'a file over 10 MB',
    message({ attachments: [{ data: 'A'.repeat(13_400_000) }] }),
    413,
    /^attachments\.0: .*10 MB/,
  ],
  [
    'a file that is not in base64',
    message({ attachments: [{ data: 'data:text/plain;base64,YQ==' }] }),
    400,
    /^attachments\.0\.data: is not base64/,
  ],
  [
    'eleven files',
    message({ attachments: Array(11).fill({ data: 'YQ==' }) }),
    400,
    /^attachments: .*10/,
  ],
  ['a text over 32,000 characters', message({ text: 'x'.repeat(32_001) }), 413, /^text .*32000/],
])('refuses %s', async (_, body, status, detail) => {
  expectProblem(await post(body), status, detail);
});

it('counts characters, not UTF-16 units', async () => {
  const response = await post(message({ text: '😀'.repeat(32_000) }));
  expect(response.status).toBe(202);
});

it('mends a NUL and a lone surrogate in a text', async () => {
  await post(message({ id: 'odd', text: 'a\0b\udc00c' })).expect(202);
  expect(await logged('odd')).toMatchObject([{ data: { text: 'a\uFFFDb\uFFFDc' } }]);
});

it('takes a repeated id once, even when the repeats come together', async () => {
  const repeat = () => post(message({ id: 'again' })).expect(202);
  const answers = [...(await Promise.all([repeat(), repeat(), repeat()])), await repeat()];
  expect(answers.filter(({ body }) => !body.duplicate)).toHaveLength(1);
  expect(await logged('again')).toHaveLength(1);

  await post(message({ id: 'again', conversation: 'another' })).expect(202);
  expect(await logged('again')).toHaveLength(2);
});

it('takes an id as new after 7 days, although nothing has happened since', async () => {
  const isDuplicate = async () => (await post(message({ id: 'old' })).expect(202)).body.duplicate;
  const day = 86_400_000;
  await isDuplicate();

  now += 6 * day;
  expect(await isDuplicate()).toBe(true);
  now += 2 * day;
  await eventually(async () => expect(await isDuplicate()).toBe(false));
  expect(await isDuplicate()).toBe(true);
});

it("continues the caller's trace, and starts one if that is unsound", async () => {
  const traceIdFor = async (traceId) => {
    const request = post(message()).set('traceparent', `00-${traceId}-${'b'.repeat(16)}-01`);
    return (await request.expect(202)).body.traceId;
  };
  expect(await traceIdFor('c'.repeat(32))).toBe('c'.repeat(32));
  expect(await traceIdFor('0'.repeat(32))).toMatch(/^(?!0+$)[0-9a-f]{32}$/);
});

it('takes 120 messages a minute from one sender', async () => {
  const from = (id) => post(message({ sender: { id } }));
  await Promise.all(Array.from({ length: 120 }, () => from('eager').expect(202)));

  now += 45_000;
  const refused = await from('eager');
  expectProblem(refused, 429, /120 messages a minute/);
  expect(refused.headers['retry-after']).toBe('15');
  await from('someone else').expect(202);

  now += 15_000;
  await from('eager').expect(202);
});

it('answers 503 while NATS is down, and takes the same message afterwards', async () => {
  await nats.stop();
  const refused = await post(message({ id: 'outage' }));
  expectProblem(refused, 503, /log is out of reach/);
  expect(refused.headers['retry-after']).toBe('1');
  await service.stranger.get('/readyz').expect(503);

  await nats.start();
  await eventually(() => service.stranger.get('/readyz').expect(200));
  const { body } = await post(message({ id: 'outage' })).expect(202);
  expect(body.duplicate).toBe(false);
  expect(await logged('outage')).toHaveLength(1);
});
