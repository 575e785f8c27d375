import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hasLostLog, unmarkLog } from './log-mark.js';
import { scratch } from './scratch.fixture.js';

const isLost = (dataDir) => hasLostLog(dataDir, ['LOG']);

it('misses a log only once it has seen one', async () => {
  const dataDir = scratch();
  const stream = join(dataDir, 'nats/jetstream/ONDUTY/streams/LOG');
  expect(await isLost(dataDir)).toBe(false);
  await mkdir(stream, { recursive: true });
  expect(await isLost(dataDir)).toBe(false);
  await rm(stream, { recursive: true });
  expect(await isLost(dataDir)).toBe(true);
  await unmarkLog(dataDir);
  expect(await isLost(dataDir)).toBe(false);
});

it('misses the folder of a directory with no mark, also once NATS has made it again', async () => {
  const dataDir = scratch();
  await writeFile(join(dataDir, 'nats.port'), '20000\n');
  expect(await isLost(dataDir)).toBe(true);
  await mkdir(join(dataDir, 'nats'));
  expect(await isLost(dataDir)).toBe(true);
});
