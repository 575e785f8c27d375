import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { admitPool, startNats } from '@onduty/embedded';
import { Broker } from '@onduty/log';
import { Holders } from '@onduty/service';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';

it('gives a shard up if NATS does not let it listen for the other replicas', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'onduty-holders-'));
  const server = await startNats({ dataDir });
  // A worker's user has no such permission.
  const broker = await Broker.connect(await admitPool(dataDir, 'laptop'), pino({ enabled: false }));
  onTestFinished(async () => {
    await broker.close();
    await server.stop();
    await rm(dataDir, { recursive: true });
  });
  const addJob = vi.fn();
  const holders = new Holders('api', broker, undefined, { addJob });
  holders.accept('http', () => undefined);

  const [, , serve] = addJob.mock.calls[0];
  const { signal } = new AbortController();
  await expect(serve({ shard: 0 }, { draining: signal, lost: signal })).rejects.toThrow(
    /permissions violation/i,
  );
  expect(holders.holds(0)).toBe(false);
});
