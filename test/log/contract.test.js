import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startNats } from '@onduty/embedded';
import { MAX_COMMIT_BYTES } from '@onduty/employee';
import { Broker, memoryLog, openLog } from '@onduty/log';
import { pino } from 'pino';
import { describe, expect, it, onTestFinished } from 'vitest';

async function inJetStream() {
  const logger = pino({ level: 'silent' });
  const dataDir = await mkdtemp(join(tmpdir(), 'onduty-log-'));
  const server = await startNats({ dataDir });
  const broker = await Broker.connect(server.url, logger);
  onTestFinished(async () => {
    await broker.close();
    await server.stop();
    await rm(dataDir, { recursive: true });
  });
  return openLog(broker, { shards: 2, replicas: 1 }, logger);
}

async function take(count, entries) {
  const taken = [];
  for await (const entry of entries) if (taken.push(entry) === count) break;
  return taken;
}

const forever = () => new AbortController().signal;

describe.each([
  ['JetStream', inJetStream],
  ['memory', () => memoryLog(2, randomUUID())],
])('the log in %s', (_, open) => {
  it('numbers commits across shards, and reads one shard in order after a sequence', async () => {
    const log = await open();
    expect([log.shards, await log.lastSequence(0)]).toEqual([2, 0]);
    expect(await log.append(0, 'ingress', 'one')).toBe(1);
    expect(await log.append(1, 'ingress', 'elsewhere')).toBe(2);
    expect(await log.append(0, 'loop', '提醒')).toBe(3);
    expect(await log.append(0, 'ingress', 'one')).toBe(4);

    expect([await log.lastSequence(0), await log.lastSequence(1)]).toEqual([4, 2]);
    expect(await take(2, log.read(0, 1, forever()))).toEqual([
      { sequence: 3, writer: 'loop', payload: '提醒' },
      { sequence: 4, writer: 'ingress', payload: 'one' },
    ]);
  });

  it('stores a commit only if it expects the last sequence of its own subject', async () => {
    const log = await open();
    await expect(log.append(0, 'loop', 'refused', 1)).rejects.toThrow();
    const first = await log.append(0, 'loop', 'first', 0);
    await log.append(1, 'loop', 'another shard', 0);
    const other = await log.append(0, 'outbox', 'another writer', 0);

    for (const wrong of [0, other, 99])
      await expect(log.append(0, 'loop', 'refused', wrong)).rejects.toThrow();
    const second = await log.append(0, 'loop', 'second', first);
    await expect(log.append(0, 'loop', 'second', first)).rejects.toThrow();
    expect([second, await log.lastSequence(0)]).toEqual([other + 1, second]);
  });

  it('lets one of many rivals through', async () => {
    const log = await open();
    const rivals = ['a', 'b', 'c', 'd'].map((name) => log.append(0, 'loop', name, 0));
    const results = await Promise.allSettled(rivals);
    expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect(await log.lastSequence(0)).toBe(1);
  });

  it('gives every reader what is appended later, until its signal', async () => {
    const log = await open();
    const stop = new AbortController();
    const [stopped, other] = [stop.signal, forever()].map((signal) => log.read(0, 0, signal));
    const reader = stopped[Symbol.asyncIterator]();
    const [next, both] = [reader.next(), take(2, other)];

    await log.append(0, 'api', 'first');
    expect((await next).value.payload).toBe('first');
    const waiting = reader.next();
    stop.abort();
    expect((await waiting).done).toBe(true);
    await log.append(0, 'api', 'second');
    expect((await both).map(({ payload }) => payload)).toEqual(['first', 'second']);
  });

  it('gives nothing up to the sequence, also where the log has not come that far', async () => {
    const log = await open();
    await log.append(0, 'api', 'first');
    const [later, all] = [take(1, log.read(0, 3, forever())), log.read(0, 0, forever())];
    // Two readers' round trips, so that the first has begun before the log grows.
    await take(1, all);
    await take(1, log.read(0, 0, forever()));

    for (const payload of ['second', 'third', 'fourth']) await log.append(0, 'api', payload);
    expect(await later).toEqual([{ sequence: 4, writer: 'api', payload: 'fourth' }]);
  });

  it('holds the largest commit, and refuses what is much larger', async () => {
    const log = await open();
    const largest = 'x'.repeat(MAX_COMMIT_BYTES + 1000);
    await expect(log.append(0, 'api', largest.repeat(9))).rejects.toThrow();
    await log.append(0, 'api', largest);
    const [{ sequence, payload }] = await take(1, log.read(0, 0, forever()));
    expect([sequence, payload.length]).toEqual([1, largest.length]);
  });
});
