import { decodeCommit, encodeCommit } from '@onduty/employee';
import { memoryLog } from '@onduty/log';
import { expect, it, onTestFinished, vi } from 'vitest';
import { commitsOf } from './commits.js';

/** A log, and a fold beside it that advances only when it is told to. */
function rig() {
  const log = memoryLog(1, 'one');
  const read = vi.spyOn(log, 'read');
  const listeners = new Set();
  const entries = [];
  const neighbour = {
    state: { sequence: 0 },
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const closing = new AbortController();
  onTestFinished(() => closing.abort());

  return {
    read,
    listeners,
    closing,
    open: (after) => commitsOf({ log, shard: 0, after, neighbour }, closing.signal),
    async append(count, characters = 0) {
      for (let n = 0; n < count; n++) {
        const payload = encodeCommit('c', 0, []) + ' '.repeat(characters);
        entries.push({ sequence: await log.append(0, 'api', payload), writer: 'api', payload });
      }
    },
    fold() {
      for (const entry of entries.slice(neighbour.state.sequence)) {
        for (const listener of listeners) listener(entry, decodeCommit(entry.payload, 'api'));
        neighbour.state.sequence = entry.sequence;
      }
    },
  };
}

async function take(commits, count) {
  const sequences = [];
  while (sequences.length < count) sequences.push((await commits.next()).value.entry.sequence);
  return sequences;
}

it('reads the log until it is level with the fold, and then listens to that', async () => {
  const { open, append, fold, read, listeners } = rig();
  await append(3);
  fold();
  const commits = open(1);
  expect(await take(commits, 2)).toEqual([2, 3]);

  const later = take(commits, 2);
  await vi.waitFor(() => expect(listeners.size).toBe(1));
  await append(2);
  fold();
  expect(await later).toEqual([4, 5]);
  expect(read).toHaveBeenCalledTimes(1);
});

it('passes over what it has had, when the fold is behind it', async () => {
  const { open, append, fold } = rig();
  await append(4);
  const taken = take(open(2), 2);
  fold();
  expect(await taken).toEqual([3, 4]);
});

it('misses nothing when it falls too far behind to keep what it hears', async () => {
  const { open, append, fold, read, listeners } = rig();
  const commits = open(0);
  const first = take(commits, 1);
  await append(8, 1_000_000);
  fold();
  expect(listeners.size).toBe(0);

  expect([...(await first), ...(await take(commits, 7))]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(read).toHaveBeenCalledExactlyOnceWith(0, 4, expect.anything());
});

it('ends on the signal, and stops listening', async () => {
  const { open, closing, listeners } = rig();
  const next = open(0).next();
  closing.abort();
  expect(await next).toMatchObject({ done: true });
  expect(listeners.size).toBe(0);
});
