import { afterAll, beforeAll, expect, it } from 'vitest';
import { itemsOf, startInstance } from './instance.js';

let instance;
beforeAll(async () => {
  instance = await startInstance();
});
afterAll(() => instance.stop());

const post = (client, path, body, key = 'k') =>
  client.post(path).set('Idempotency-Key', key).send(body);

/** The manager, at each of the two replicas. */
async function hire() {
  const ada = await instance.hire();
  const { token } = await ada.issue('boss');
  return { ...ada, here: ada.clientWith(token), there: ada.clientWith(token, instance.secondUrl) };
}

it.each([
  ['/memories', { text: 'I like tea' }, 'memories'],
  ['/reminders', { when: 'in 5 minutes', text: 'stretch' }, 'commitments'],
  ['/notifications', { text: 'The van is here' }, 'outbox'],
  ['/questions', { text: 'Which branch?' }, 'outbox'],
])('does %s once, however many replicas are asked at once or later', async (path, body, list) => {
  const { here, there } = await hire();
  const racing = await Promise.all([here, there, here, there].map((at) => post(at, path, body)));
  const later = await post(there, path, body);

  expect(later.body.outcome).toBe('allowed');
  for (const one of racing) expect([one.status, one.body]).toEqual([later.status, later.body]);
  const items = await itemsOf(here, `/${list}`);
  expect(items).toHaveLength(1);
  if (later.body.id) expect(items[0].id).toBe(later.body.id);
});

it('keeps a key to its caller and its request', async () => {
  const { here, sam, admin } = await hire();
  const body = { text: 'I like tea' };
  await post(here, '/memories', body).expect(201);
  await post(sam, '/memories', body).expect(201);
  await post(here, '/memories', { text: 'I like coffee' }).expect(422, /another request/);
  await post(here, '/notifications', body).expect(422);
  await post(here, '/memories', body, 'k'.repeat(256)).expect(400, /Idempotency-Key/);
  expect(await itemsOf(admin, '/memories')).toHaveLength(2);
});

it('repeats an approval, a refusal, and a success whose subject has gone', async () => {
  const { admin, sam, here } = await hire();
  const { policy, version } = (await admin.get('/policy')).body;
  const change = { policy: { ...policy, allowAgents: [] }, basedOn: version };
  const propose = () => sam.put('/policy').set('Idempotency-Key', 'p').send(change).expect(202);
  const { body: proposed } = await propose();
  expect(proposed.approval.code).toBe((await itemsOf(admin, '/approvals'))[0].code);
  expect((await propose()).body).toEqual(proposed);

  const { body: refusal } = await post(sam, '/pause').expect(403);
  await post(sam, '/pause').expect(403, refusal);

  const { body } = await here.post('/reminders').send({ when: 'in 1 hour', text: 'stretch' });
  const cancel = (key) => post(here, `/commitments/${body.id}/cancel`, undefined, key);
  await sam.post(`/commitments/${body.id}/cancel`).expect(404);
  await cancel('c').expect(200);
  await cancel('c').expect(200);
  await cancel('another').expect(404);
});

it('issues one token, and shows it once', async () => {
  const { admin } = await hire();
  const before = await itemsOf(admin, '/tokens');
  const { body } = await post(admin, '/tokens', { person: 'sam' }).expect(201);
  await post(admin, '/tokens', { person: 'sam' }).expect(409, new RegExp(body.id));
  expect(await itemsOf(admin, '/tokens')).toHaveLength(before.length + 1);
});
