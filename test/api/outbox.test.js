import { following } from '@onduty/kernel';
import { Appender, tickOf } from '@onduty/runtime';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { eventually } from '../../libs/projections/src/servers.fixture.js';
import { itemsOf, startInstance } from './instance.js';

let instance;
beforeAll(async () => {
  instance = await startInstance();
});
afterAll(() => instance.stop());

const stateOf = (id) => instance.replica.latest(id, AbortSignal.timeout(5000));

const expectOutbox = (client, expected) =>
  eventually(async () => {
    const items = await itemsOf(client, '/outbox');
    expect(items.map(({ text, status }) => `${text}: ${status}`)).toEqual(expected);
  });

/** No outbox runs here, so this takes its part. */
function giveUp(message, inDoubt) {
  const { log, journal, clock } = instance.infrastructure;
  const emit = following(message.cause, tickOf(clock));
  const abandoned = emit('send.abandoned', { messageId: message.id, reason: 'x', inDoubt });
  return new Appender(log, 'outbox', journal).append(abandoned);
}

it('queues a notification once under its key, and calls it off', async () => {
  const { admin, sam } = await instance.hire();
  const key = `ci/构建 #1 ${'建'.repeat(200)}`;
  const notify = async (text) =>
    (await admin.post('/notifications').send({ text, key, afterSeconds: 600 })).body.rule;
  const cancel = async (client) =>
    (await client.delete(`/notifications/${encodeURIComponent(key)}`)).body;

  expect([await notify('one'), await notify('two')]).toEqual(['notify', 'told-already']);
  expect(await cancel(sam)).toMatchObject({ rule: 'nothing-waiting' });
  expect(await cancel(admin)).toMatchObject({ rule: 'cancelled' });
  await expectOutbox(admin, ['one: withdrawn']);

  await sam.post('/notifications').send({ text: 'hi', to: 'kim' }).expect(403);
  await admin.post('/notifications').send({ text: ' ' }).expect(400);
});

it('lets the manager resend or dismiss what was given up, once', async () => {
  const { id, admin, boss, sam } = await instance.hire();
  for (const text of ['lost', 'refused']) await admin.post('/notifications').send({ text });
  const [lost, refused] = (await stateOf(id)).outbox.messages.values();

  await giveUp(lost, true);
  await giveUp(refused);
  const statuses = async () => (await itemsOf(admin, '/outbox')).map(({ status }) => status);
  await eventually(async () => expect(await statuses()).toEqual(['in_doubt', 'dead', 'queued']));

  await sam.post(`/outbox/${lost.id}/resend`).expect(403);
  await boss.post(`/outbox/${lost.id}/resend`).expect(200);
  await boss.post(`/outbox/${lost.id}/resend`).expect(404);
  await boss.post(`/outbox/${refused.id}/dismiss`).expect(200);
  await expectOutbox(admin, [
    'lost: resent',
    'refused: dismissed',
    expect.stringMatching(/^I cannot tell.*: withdrawn$/),
    'lost: queued',
  ]);
});

it('shows a dead letter that was cancelled as withdrawn, and does not resend it', async () => {
  const { id, admin, boss } = await instance.hire();
  await admin.post('/notifications').send({ text: 'red', key: 'build' });
  const [message] = (await stateOf(id)).outbox.messages.values();
  await giveUp(message);
  await expectOutbox(admin, ['red: dead']);

  await admin.delete('/notifications/build').expect(200);
  await boss.post(`/outbox/${message.id}/resend`).expect(404);
  await expectOutbox(admin, ['red: withdrawn']);
});

it("takes a person's word only for their own presence", async () => {
  const { id, admin, sam } = await instance.hire();
  await sam.post('/presence').expect(204);
  await sam.post('/presence').send({ person: 'boss' }).expect(403);
  await sam.post('/presence').send({ channel: 'slack' }).expect(422);
  await admin.post('/presence').send({ person: 'nobody' }).expect(404);
  expect([...(await stateOf(id)).people.presence.keys()]).toEqual(['sam']);
});

it('gives a person a pairing code only for themselves, and keeps no copy', async () => {
  const { id, sam, issue, clientWith } = await instance.hire();
  const { body } = await sam.post('/pairings').expect(201);
  expect(body).toMatchObject({ person: 'sam', code: expect.stringMatching(/^\w{5}-\w{5}$/) });

  await sam.post('/pairings').send({ person: 'boss' }).expect(403);
  await clientWith((await issue('boss', 'read')).token)
    .post('/pairings')
    .expect(403);
  const offers = [...(await stateOf(id)).people.pairings];
  expect(offers).toMatchObject([[expect.not.stringContaining(body.code), { person: 'sam' }]]);
});
