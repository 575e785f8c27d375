import { randomUUID } from 'node:crypto';
import { api } from '@onduty/api';
import { coordinator } from '@onduty/coordinator';
import { configSubmitter } from '@onduty/intake';
import { EmployeeConfig } from '@onduty/kernel';
import { loop } from '@onduty/loop';
import { projector } from '@onduty/projector';
import { Replica } from '@onduty/runtime';
import { composeServices } from '@onduty/service';
import supertest from 'supertest';
import { serve } from '../../apps/ingress/src/service.fixture.js';
import { realNats, realPostgres } from '../../libs/projections/src/servers.fixture.js';

export const HOOK_SECRET = 'plain-words-nobody-would-flag';

const listed = (key) => [key, { aliases: [], channels: { webhook: `u-${key}` } }];

export const CONFIG = EmployeeConfig.parse({
  name: 'Ada',
  timezone: 'UTC',
  manager: 'boss',
  people: Object.fromEntries(['boss', 'sam', 'kim'].map(listed)),
  // No outbox runs, so nothing is ever sent there.
  channels: { webhook: { url: 'http://outbox.invalid/', secret: '${HOOK_SECRET}' } },
  inbox: { settleMs: 0 },
  outbox: { quietHours: false, minGapMs: 0, maxPerDay: 20, urgent: [] },
  files: {},
});

/** The services that a verdict needs, on real servers, and a second replica of the api. */
export async function startInstance() {
  const [nats, postgres] = await Promise.all([realNats(), realPostgres()]);
  const env = { ONDUTY_NATS_URL: nats.url, ONDUTY_DATABASE_URL: postgres.url };
  const services = composeServices('onduty', [loop, coordinator, projector, api]);
  const main = await serve(services, env, { env: { HOOK_SECRET } });
  const second = await serve(api, env);
  const [url, secondUrl] = await Promise.all([main.app.getUrl(), second.app.getUrl()]);
  const replica = main.app.get(Replica);
  const submit = configSubmitter(main.infrastructure, replica);
  const adminToken = main.infrastructure.settings.ONDUTY_ADMIN_TOKEN;

  /** A new employee, with a client for the administrator and for each of its people. */
  async function hire(config = CONFIG) {
    const id = randomUUID();
    await submit(id, config);
    const clientWith = (token, base = url) =>
      supertest.agent(`${base}/v1/employees/${id}`).auth(token, { type: 'bearer' });
    const admin = clientWith(adminToken);
    const issue = async (person, scope) =>
      (await admin.post('/tokens').send({ person, scope }).expect(201)).body;
    const [boss, sam, kim] = await Promise.all(
      ['boss', 'sam', 'kim'].map(async (person) => clientWith((await issue(person)).token)),
    );
    return { id, admin, boss, sam, kim, issue, clientWith };
  }

  async function stop() {
    await Promise.all([main.stop(), second.stop()]);
    await Promise.all([nats.remove(), postgres.remove()]);
  }
  return {
    url,
    secondUrl,
    adminToken,
    infrastructure: main.infrastructure,
    replica,
    postgres,
    submit,
    hire,
    stop,
  };
}

export async function itemsOf(client, path) {
  return (await client.get(path).expect(200)).body.items;
}

export function messageFrom(person, text, fields = {}) {
  const id = `u-${person}`;
  return { id: randomUUID(), conversation: id, sender: { id }, text, ...fields };
}
