import { expect, test } from 'vitest';
import { asWritten } from './as-written.js';

test("durations are as the file has them, and another program's arguments are left alone", () => {
  const executor = {
    timeoutMs: 5_400_000,
    model: { timeoutMs: 1500 },
    arguments: { timeoutMs: 5 },
  };
  expect(asWritten(executor)).toEqual({
    timeout: '1h30m',
    model: { timeout: '1s500ms' },
    arguments: { timeoutMs: 5 },
  });
});
