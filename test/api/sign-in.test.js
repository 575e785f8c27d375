import { api, signInLink } from '@onduty/api';
import { readSettings } from '@onduty/config';
import supertest from 'supertest';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { serve } from '../../apps/ingress/src/service.fixture.js';
import { startInstance } from './instance.js';

let instance;
let ada;
beforeAll(async () => {
  instance = await startInstance();
  ada = await instance.hire();
});
afterAll(() => instance.stop());

const newTicket = () => signInLink(instance.url, instance.adminToken, Date.now()).split('=')[1];
const redeem = (ticket, url = instance.url) =>
  supertest(url).post('/v1/console/sign-in').send({ ticket });

/** A replica that has only the log to go by. */
async function restarted(changes) {
  const { ONDUTY_NATS_URL, ONDUTY_DATABASE_URL } = instance.infrastructure.settings;
  const replica = await serve(api, { ONDUTY_NATS_URL, ONDUTY_DATABASE_URL, ...changes });
  onTestFinished(() => replica.stop());
  return replica.app.getUrl();
}

it('a link works once, whichever replicas race for it, and not again after a restart', async () => {
  await instance.hire();
  const [ticket, twin] = [newTicket(), newTicket()];
  const urls = [instance.url, instance.secondUrl, instance.url, instance.secondUrl];
  const answers = await Promise.all(urls.map((url) => redeem(ticket, url)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 410, 410, 410]);

  const { passes } = answers.find(({ ok }) => ok).body;
  expect(passes).toHaveLength(2);
  const { token, tokenId } = passes.find(({ employee }) => employee === ada.id);
  await ada.clientWith(token).delete(`/tokens/${tokenId}`).expect(200);
  const { body } = await redeem(ticket, await restarted()).expect(410);
  expect(body.detail).toContain('has been used');
  await redeem(twin).expect(200);
});

it('a token made with a pass, or with such a token, ends with the admin token', async () => {
  const madeWith = async (token) =>
    (await ada.clientWith(token).post('/tokens').send({ person: 'boss' }).expect(201)).body.token;
  const { passes } = (await redeem(newTicket()).expect(200)).body;
  const pass = passes.find(({ employee }) => employee === ada.id).token;
  const child = await madeWith(pass);
  const own = await madeWith((await ada.issue('boss')).token);
  const tokens = [pass, child, await madeWith(child), own];

  const statusesAt = (url) =>
    Promise.all(tokens.map(async (one) => (await ada.clientWith(one, url).get('/policy')).status));
  expect(await statusesAt(instance.secondUrl)).toEqual([200, 200, 200, 200]);
  const changed = await restarted({ ONDUTY_ADMIN_TOKEN: 'another-admin-token-for-a-test' });
  expect(await statusesAt(changed)).toEqual([401, 401, 401, 200]);
});

it('wrong tokens are slowed, and the right ones still work', async () => {
  const url = await restarted();
  const guesses = await Promise.all(
    Array.from({ length: 15 }, (_, guess) => ada.clientWith(`guess-${guess}`, url).get('/policy')),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([
    ...Array(10).fill(401),
    ...Array(5).fill(429),
  ]);

  await ada.clientWith(instance.adminToken, url).get('/policy').expect(200);
  const { token } = await ada.issue('boss');
  await ada.clientWith(token, url).get('/policy').expect(200);
  await redeem(newTicket(), url).expect(200);
  await redeem('made.up.ticket', url).expect(429);
});

it('a short admin token is refused, with the remedy and without the token', () => {
  expect(() => readSettings({ ONDUTY_ADMIN_TOKEN: 'hunter2' })).toThrow(
    /^ONDUTY_ADMIN_TOKEN: expected at least 16 characters[^2]*openssl rand -hex 32"$/,
  );
});
