import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { logger } from './rig.fixture.js';
import { keepSnapshots } from './snapshotter.js';

vi.mock('node:timers/promises', { spy: true });

/** Lets the snapshotter check a shard a number of times, and then drains it. */
async function savesIn(checks, eventsFolded, save) {
  let left = checks;
  vi.mocked(sleep).mockImplementation(async () => left-- > 0);
  const view = { shard: 0, halted: new Set(), eventsFolded };
  const { signal } = new AbortController();

  await keepSnapshots(view, { save }, { draining: signal, lost: signal }, logger);
  return save.mock.calls.length;
}

const working = () => vi.fn().mockResolvedValue(1000);
const failingOnce = () => working().mockRejectedValueOnce(new Error('The store is away.'));

it('saves an unchanged shard only once', async () => {
  expect(await savesIn(3, 10_000, working())).toBe(1);
});

it('tries a failed snapshot again at the next check', async () => {
  expect(await savesIn(3, 10_000, failingOnce())).toBe(2);
});

it('tries a failed snapshot again on the way out', async () => {
  expect(await savesIn(1, 10_000, failingOnce())).toBe(2);
});
