import { expect, it } from 'vitest';
import { newStreamConfig } from './stream.js';

it.each([1, 3])('never has NATS compress a log with %d replicas', (replicas) => {
  expect(newStreamConfig({ shards: 1, replicas })).toMatchObject({ compression: 'none' });
});
