import { expect, it } from 'vitest';
import { HeartbeatThrottle } from './heartbeat-throttle.js';

const spent = (tokens) => ({ tokens, money: 0 });

it('writes news at most once a second, and silence six times in a lease', () => {
  const throttle = new HeartbeatThrottle();
  const beats = [
    [0, { spent: spent(0) }, true],
    [500, { spent: spent(10) }, false],
    [1000, { spent: spent(10) }, true],
    [3000, { spent: spent(10) }, false],
    [4000, { spent: spent(10), progress: 'Reading' }, true],
    [7000, { spent: spent(10) }, false],
    [8000, { spent: spent(10) }, true],
  ];
  for (const [at, beat, written] of beats) {
    expect(throttle.admits('attempt', beat, at), `at ${at}`).toBe(written);
  }
});
