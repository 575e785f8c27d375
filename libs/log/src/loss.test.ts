import { nanos } from '@nats-io/transport-node';
import { expect, it } from 'vitest';
import { assertNotLost, ShortenedLogError } from './loss.js';
import { memoryLog } from './memory-log.js';
import { hasQuorum } from './quorum.js';
import { NotReadyError } from './waiting.js';

it('takes a short log for lost only on the word of a server that is current', async () => {
  const log = memoryLog(1, 'the-log');
  const trace = { incarnation: log.incarnation, sequences: new Map([[0, 5]]) };
  await expect(assertNotLost(trace, log)).rejects.toThrow(ShortenedLogError);

  const cutOff = { ...log, assertCurrent: () => Promise.reject(new NotReadyError('cut off')) };
  await expect(assertNotLost(trace, cutOff)).rejects.toThrow(NotReadyError);
});

it.each([
  { heardMsAgo: [], expected: true },
  { heardMsAgo: [300, 9000], expected: true },
  { heardMsAgo: [5000, 9000], expected: false },
  { heardMsAgo: [0, 9000], expected: false },
  { heardMsAgo: [300, 9000, 9000, 9000], expected: false },
])('has a quorum with followers last heard $heardMsAgo: $expected', ({ heardMsAgo, expected }) => {
  const replicas = heardMsAgo.map((ms) => ({ active: nanos(ms) }));
  const config = { num_replicas: replicas.length + 1 };
  expect(hasQuorum({ config, cluster: { leader: 'a', replicas } })).toBe(expected);
});
