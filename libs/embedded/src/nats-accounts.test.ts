import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { Broker } from '@onduty/log';
import { consumerOf, TASKS, WorkQueue } from '@onduty/work';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { admitPool, startNats, workUrl } from './index.js';

const logger = pino({ level: 'silent' });
const hint = (taskId) => ({ employee: 'ada', taskId, attempt: 1 });
const brokers = [];
let dataDir, server, log, work, laptop, queue;

async function reach(url) {
  const broker = await Broker.connect(url, logger);
  brokers.push(broker);
  return broker;
}

async function messagesIn({ connection }, stream) {
  const { streams } = await jetstreamManager(connection);
  return (await streams.info(stream)).state.messages;
}

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'onduty-accounts-'));
  server = await startNats({ dataDir });
  log = await reach(server.url);
  const { streams } = await jetstreamManager(log.connection);
  await streams.add({ name: 'ONDUTY_LOG', subjects: ['onduty.log.>'] });
  await jetstream(log.connection).publish('onduty.log.0.ingress', 'a commit');

  work = await reach(await workUrl(dataDir));
  queue = new WorkQueue(work, 1);
  await queue.provide('default');
  await queue.provide('laptop');
  await queue.publish('default', hint('not-for-the-laptop'));
  laptop = await reach(await admitPool(dataDir, 'laptop'));
});

afterAll(async () => {
  await Promise.all(brokers.map((broker) => broker.close()));
  await server.stop();
  await rm(dataDir, { recursive: true, force: true });
});

it('gives a pool that was admitted while it ran its own hints, once each', async () => {
  await queue.publish('laptop', hint('one'));
  await queue.publish('laptop', hint('one'));
  expect(await messagesIn(work, TASKS.stream)).toBe(2);

  const message = await (await consumerOf(laptop, 'laptop')).next({ expires: 5000 });
  expect(message.json()).toEqual(hint('one'));
  await message.ackAck();
  await expect.poll(() => messagesIn(work, TASKS.stream)).toBe(1);
});

it.each([
  ['read the log', '$JS.API.STREAM.MSG.GET.ONDUTY_LOG'],
  ['write to the log', 'onduty.log.0.coordinator'],
  ["take another pool's work", '$JS.API.CONSUMER.MSG.NEXT.ONDUTY_WORK.default'],
  ['report for another pool', 'onduty.work.default.result'],
  ['add a hint', 'onduty.hints.laptop.key'],
  ['delete the queue', '$JS.API.STREAM.DELETE.ONDUTY_WORK'],
])('does not let a worker %s', async (_what, subject) => {
  await expect(laptop.connection.request(subject, '')).rejects.toThrow(/permissions violation/i);
});

it('does not let a worker stand in for the coordinator', async () => {
  const subscription = laptop.connection.subscribe('onduty.work.*.claim');
  await expect(subscription[Symbol.asyncIterator]().next()).rejects.toThrow(/permissions/i);
});

it("keeps replies and inboxes within the pool's account", async () => {
  const { connection } = await reach(await admitPool(dataDir, 'laptop'));
  const overheard = connection.subscribe('_INBOX.>');
  const answering = work.connection.subscribe('onduty.work.*.claim', {
    callback: (_error, message) => void message.respond(''),
  });
  await Promise.all([connection.flush(), work.connection.flush()]);

  const targets = [
    'onduty.log.0.coordinator',
    'onduty.hints.default.key',
    '$JS.API.STREAM.DELETE.ONDUTY_WORK',
  ];
  for (const reply of targets) connection.publish('onduty.work.laptop.claim', '', { reply });
  const other = await reach(await admitPool(dataDir, 'default'));
  await other.connection.request('onduty.work.default.claim', '');
  await connection.request('onduty.work.laptop.claim', '');

  expect(answering.getReceived()).toBe(5);
  expect(overheard.getReceived()).toBe(1);
  expect(await messagesIn(log, 'ONDUTY_LOG')).toBe(1);
  expect(await messagesIn(work, TASKS.stream)).toBe(1);
});

it('keeps the log of a server that had no accounts', async () => {
  await server.stop();
  const streams = join(dataDir, 'nats/jetstream');
  await rename(join(streams, 'ONDUTY'), join(streams, '$G'));

  server = await startNats({ dataDir });
  expect(await messagesIn(await reach(server.url), 'ONDUTY_LOG')).toBe(1);
});
