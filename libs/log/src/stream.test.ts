import { expect, it } from 'vitest';
import { newStreamConfig } from './stream.js';

it.each([
  [1, 's2'],
  [3, 'none'],
])('gives a log with %d replicas the compression %s', (replicas, compression) => {
  expect(newStreamConfig({ shards: 1, replicas })).toMatchObject({ compression });
});
