import { jetstreamManager } from '@nats-io/jetstream';
import {
  confirmShown,
  isConnectionOpen,
  localChannel,
  relayedChannel,
  relayLocally,
  serveRelay,
} from '@onduty/channels';
import { WRITERS } from '@onduty/kernel';
import { blobNames, blobStore, Broker, leaseStore, openLog, SNAPSHOTS_BUCKET } from '@onduty/log';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { rehosted } from './support/chart.js';
import { composeNatsFiles, resolveCompose } from './support/compose.js';
import { startNatsFrom } from './support/nats.js';

const MAY_WRITE = {
  ingress: ['ingress'],
  api: ['api', 'ingress'],
  loop: ['loop'],
  coordinator: ['api', 'coordinator', 'workers'],
  scheduler: ['scheduler'],
  routines: ['routines'],
  outbox: ['outbox'],
  projector: [],
  watchdog: ['api', 'watchdog'],
  executor: [],
};

const logger = pino({ level: 'silent' });
const brokers = {};
let nats, log;

const request = (service, subject, body = '') => brokers[service].connection.request(subject, body);

beforeAll(async () => {
  const { services } = await resolveCompose();
  nats = await startNatsFrom(await composeNatsFiles(), services.nats.environment);
  await nats.untilOk(`${nats.monitor}/healthz`);
  for (const name of [...Object.keys(MAY_WRITE), 'migrate']) {
    const env = rehosted(services[name].environment, { 'nats:4222': nats.address });
    brokers[name] = await Broker.connect(env.ONDUTY_NATS_URL ?? env.ONDUTY_WORKER_NATS_URL, logger);
  }
  log = await openLog(brokers.migrate, { shards: 2, replicas: 1 }, logger);
});
afterAll(() => Promise.all(Object.values(brokers).map((broker) => broker.close())));

it.each(Object.entries(MAY_WRITE))('lets %s write the log only as %j', async (service, allowed) => {
  const written = [];
  for (const writer of WRITERS) {
    const before = await log.lastSequence(0);
    await request(service, `onduty.log.0.${writer}`, '{}').catch(() => undefined);
    if ((await log.lastSequence(0)) > before) written.push(writer);
  }
  expect(written.sort()).toEqual(allowed);
});

it.each([
  ['coordinator', 'delete the log', '$JS.API.STREAM.DELETE.ONDUTY_LOG'],
  ['coordinator', 'change its limits', '$JS.API.STREAM.UPDATE.ONDUTY_LOG'],
  ['coordinator', 'make an empty log in place of a lost one', '$JS.API.STREAM.CREATE.ONDUTY_LOG'],
  ['ingress', 'make a stream that feeds the log', '$JS.API.STREAM.CREATE.FEEDER'],
  ['ingress', 'write a snapshot', '$O.onduty_snapshots.M.shard'],
  ['ingress', "take the outbox's lease", '$KV.onduty_leases.outbox.shard.0'],
  ['loop', 'speak in a terminal', 'onduty.local.ada.boss'],
  ['loop', "speak over a platform's connection", 'onduty.connection.ada.wecom.send'],
  ['loop', 'report for a worker', 'onduty.peers.coordinator.any.result'],
])('does not let the %s %s', async (service, _what, subject) => {
  await expect(request(service, subject)).rejects.toThrow(/permissions violation/i);
});

it.each([
  '_INBOX.>',
  '_INBOX.coordinator.>',
  'onduty.peers.api.>',
  'onduty.rehearse',
  'onduty.local.>',
])('does not let ingress listen to %s', async (subject) => {
  const subscription = brokers.ingress.connection.subscribe(subject);
  await expect(subscription[Symbol.asyncIterator]().next()).rejects.toThrow(/permissions/i);
});

it.each(['coordinator', 'loop', 'api'])(
  'lets one %s ask another about a shard',
  async (service) => {
    const subject = `onduty.peers.${service}.shard.0`;
    const callback = (_error, message) => message.respond('mine');
    brokers[service].connection.subscribe(subject, { max: 1, callback });
    expect((await request(service, subject)).string()).toBe('mine');
  },
);

it('lets a service see which snapshots there are, and how old a lease is', async () => {
  await blobStore(brokers.coordinator, SNAPSHOTS_BUCKET, 1).put('shard-0', Buffer.from('state'));
  expect(await blobNames(brokers.scheduler, SNAPSHOTS_BUCKET)).toEqual(['shard-0']);

  const leases = await leaseStore(brokers.scheduler, 1);
  await leases.hold('scheduler.shard.1');
  expect(await leases.renewedAt('scheduler.shard.1')).toBeGreaterThan(0);
});

it('lets the outbox reach a page through the api, and hear that it was shown', async () => {
  const screen = { employee: 'ada', conversation: 'boss' };
  const { connection } = brokers.api;
  await relayLocally(connection, screen, ({ id }) => confirmShown(connection, screen, id));
  const message = { id: '1', employee: 'ada', address: screen, text: 'Hello' };
  const outcome = await localChannel(brokers.outbox.connection).send(message);
  expect(outcome).toEqual({ outcome: 'confirmed' });
});

it('lets the outbox send through the connection that ingress holds, and doctor ask about it', async () => {
  const where = { employee: 'ada', channel: 'wecom' };
  const send = async ({ text }) => ({ outcome: 'confirmed', receiptId: text });
  serveRelay(brokers.ingress.connection, where, { send, isOpen: () => true });
  await brokers.ingress.connection.flush();

  const address = { channel: 'wecom', conversation: 'boss', group: false };
  const message = { id: '1', employee: 'ada', address, text: 'Hi', kind: 'reply', traceId: 't' };
  const outcome = await relayedChannel(brokers.outbox.connection).send(message);
  expect(outcome).toEqual({ outcome: 'confirmed', receiptId: 'Hi' });
  expect(await isConnectionOpen(brokers.migrate.connection, where)).toBe(true);
});

it('does not let a worker read the log', async () => {
  const reading = request('executor', '$JS.API.STREAM.MSG.GET.ONDUTY_LOG', '{"seq":1}');
  await expect(reading).rejects.toThrow(/no responders/i);
});

it('admits nobody without a password', async () => {
  await expect(Broker.connect(nats.address, logger)).rejects.toThrow(/authorization/i);
});

// The limit that docs/security.md states. If NATS ever closes it, the docs can promise more.
it("cannot keep a service from having an answer sent to another's subject", async () => {
  const subject = 'onduty.log.1.coordinator';
  brokers.ingress.connection.publish('onduty.log.0.ingress', '{}', { reply: subject });
  const { streams } = await jetstreamManager(brokers.migrate.connection);
  const stored = async () =>
    (await streams.getMessage('ONDUTY_LOG', { last_by_subj: subject }))?.json();
  await expect.poll(stored, { timeout: 10_000 }).toMatchObject({ stream: 'ONDUTY_LOG' });
});
