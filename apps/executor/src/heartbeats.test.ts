import { ATTEMPT_LEASE_MS } from '@onduty/tasks';
import { pino } from 'pino';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Heartbeats } from './heartbeats.js';

// The fake clock does not reach this module's own timers.
vi.mock('node:timers/promises', () => ({
  setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

it.each([
  ['stops a read', false, 1],
  ['lets a write go on', true, 0],
])('%s when the lease cannot be renewed', async (_, writes, cancellations) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const send = vi.fn().mockResolvedValue({ nudges: [], noted: true });
  const run = { cancel: vi.fn() };
  const over = new AbortController();
  void new Heartbeats(send, pino({ level: 'silent' })).keepUp(run, writes, over.signal);

  await vi.advanceTimersByTimeAsync(3 * ATTEMPT_LEASE_MS);
  expect(run.cancel).not.toHaveBeenCalled();
  send.mockRejectedValue(new Error('no route'));
  await vi.advanceTimersByTimeAsync(ATTEMPT_LEASE_MS - 2000);
  expect(run.cancel).toHaveBeenCalledTimes(cancellations);
  over.abort();
});
