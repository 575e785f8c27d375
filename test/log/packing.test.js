import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstream } from '@nats-io/jetstream';
import { LogStore } from '@onduty/archive';
import { startNats } from '@onduty/embedded';
import { decodeCommit } from '@onduty/employee';
import { Broker, openLog, pack, subjectOf } from '@onduty/log';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { filesWith } from '../support/files.js';
import { collect } from '../support/recovery.js';

const logger = pino({ level: 'silent' });
const commit = (id = randomUUID()) => `{"format":1,"id":"${id}","epoch":1,"events":[]}`;

let dataDir, server, broker, log;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'onduty-log-'));
  server = await startNats({ dataDir });
  broker = await Broker.connect(server.url, logger);
  log = await openLog(broker, { shards: 3, replicas: 1 }, logger);
});

afterAll(async () => {
  await broker.close();
  await server.stop();
  await rm(dataDir, { recursive: true });
});

const publish = (shard, writer, bytes) =>
  jetstream(broker.connection).publish(subjectOf(shard, writer), bytes);

async function read(shard, count) {
  const payloads = [];
  for await (const { payload } of log.read(shard, 0, new AbortController().signal))
    if (payloads.push(payload) === count) return payloads;
}

it('reads and copies plain and packed commits from one log', async () => {
  const commits = [commit(), commit(), commit(), commit()];
  await publish(0, 'ingress', commits[0]);
  await log.append(0, 'ingress', commits[1]);
  await publish(0, 'loop', commits[2]);
  await log.append(0, 'loop', commits[3]);

  expect(await read(0, 4)).toEqual(commits);
  const items = await collect((await (await LogStore.open(broker)).contents())());
  expect(items.map(({ payload }) => payload)).toEqual(expect.arrayContaining(commits));
});

it('stops at a damaged fact, and passes over a damaged input with the reason', async () => {
  const damaged = pack(JSON.stringify([randomUUID()]), 'loop').subarray(0, 9);
  for (const writer of ['loop', 'ingress']) await publish(1, writer, damaged);
  const [fact, input] = await read(1, 2);

  const reason = 'a commit is damaged: it ends early';
  expect(() => decodeCommit(fact, 'loop')).toThrow(reason);
  expect(decodeCommit(input, 'ingress')).toMatchObject({ events: [], ignored: [reason] });
});

// Otherwise the tests of erasure would find nothing, whatever was left. An id is never stored as text.
it("lets the tests find a packed word in NATS's files", async () => {
  const words = [randomUUID(), randomUUID()];
  expect(await filesWith(words[0], dataDir)).toEqual([]);
  await log.append(2, 'ingress', commit(words[0]));
  await log.append(2, 'loop', JSON.stringify([words[1]]), 0);
  for (const word of words)
    expect(await filesWith(word, dataDir)).toEqual([expect.stringContaining('ONDUTY_LOG')]);
});
