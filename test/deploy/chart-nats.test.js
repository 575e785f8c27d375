import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { Broker } from '@onduty/log';
import { consumerOf, READS, TASKS, WorkQueue } from '@onduty/work';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { freePort } from '../support/processes.js';
import { environmentOf, rehosted, render } from './support/chart.js';
import { backlogOf, startNatsFrom } from './support/nats.js';
import { startPostgresFrom } from './support/postgres.js';
import { makePasswords, ROOT, run, scratch } from './support/run.js';

const PODS = ['onduty-nats-0', 'onduty-nats-1', 'onduty-nats-2'];
const PATIENTLY = { timeout: 30_000 };

const addresses = {};
const brokers = [];
let chart, passwords, servers;

const envOf = (component, pod) =>
  rehosted(environmentOf(chart.containerOf(component), passwords, pod), addresses);

async function reach(url) {
  brokers.push(await Broker.connect(url, pino({ level: 'silent' })));
  return brokers.at(-1);
}

beforeAll(async () => {
  chart = await render({ pools: { 'big-gpu': {} } });
  passwords = await makePasswords(join(await scratch(), 'passwords.env'), 'big-gpu');
  addresses['onduty-postgres:5432'] = await startPostgresFrom(envOf('postgres'));

  const ports = await Promise.all(PODS.map(freePort));
  for (const [n, pod] of PODS.entries()) {
    addresses[`${pod}.onduty-nats-peers:6222`] = `127.0.0.1:${ports[n]}`;
  }
  const { data } = chart.find('ConfigMap', 'nats');
  servers = await Promise.all(
    PODS.map((pod, n) => startNatsFrom(data, envOf('nats', pod), ports[n])),
  );
  const { path } = chart.containerOf('nats').startupProbe.httpGet;
  await Promise.all(servers.map((server) => server.untilOk(server.monitor + path)));
  addresses['onduty-nats:4222'] = servers[0].address;

  const env = { PATH: process.env.PATH, ...envOf('migrate') };
  await run(chart.containerOf('migrate').command, { cwd: ROOT, env });
});
afterAll(() => Promise.all(brokers.map((broker) => broker.close())));

it('keeps three copies of everything, each synced before it is acknowledged', async () => {
  const { connection } = await reach(envOf('cli').ONDUTY_NATS_URL);
  const streams = await (await jetstreamManager(connection)).streams.list().next();
  expect(
    Object.fromEntries(streams.map(({ config }) => [config.name, config.num_replicas])),
  ).toEqual({
    ONDUTY_LOG: 3,
    OBJ_onduty_bodies: 3,
    OBJ_onduty_snapshots: 3,
  });
  for (const { monitor } of servers) {
    expect((await (await fetch(`${monitor}/jsz`)).json()).config.sync_always).toBe(true);
  }
});

it('tells KEDA of every server by its route, without the password', async () => {
  const { connect_urls, cluster } = await (await fetch(`${servers[0].monitor}/varz`)).json();
  expect(connect_urls).toBeUndefined();
  expect(cluster.urls).toEqual(PODS.map((pod) => addresses[`${pod}.onduty-nats-peers:6222`]));
});

const task = (queue) => queue.publish('big-gpu', { employee: 'ada', taskId: 'one', attempt: 1 });
const read = (queue) => queue.publishRead('big-gpu', { readId: randomUUID() });

it.each([
  ['coordinator', TASKS, task],
  ['routines', READS, read],
])(
  'shows KEDA a backlog from the %s service until its work is done',
  async (service, kind, offer) => {
    const { triggers } = chart.find('ScaledObject', 'executor-big-gpu').spec;
    const { metadata } = triggers.find((trigger) => trigger.metadata.stream === kind.stream);
    const backlog = () => backlogOf(servers, metadata);
    await expect.poll(backlog, PATIENTLY).toBe(0);

    await offer(new WorkQueue(await reach(envOf(service).ONDUTY_WORK_NATS_URL), 3));
    await expect.poll(backlog, PATIENTLY).toBe(1);

    addresses['onduty-nats:4222'] = servers[2].address;
    const worker = await reach(envOf('executor-big-gpu').ONDUTY_WORKER_NATS_URL);
    const hint = await (await consumerOf(worker, 'big-gpu', kind)).next({ expires: 10_000 });
    expect(await backlog()).toBe(1);
    await hint.ackAck();
    await expect.poll(backlog, PATIENTLY).toBe(0);
  },
);
