import { expect, it } from 'vitest';
import { SendLimiter } from './send-limiter.js';

it('lets a crowd through at the limit, and turns nobody away twice', () => {
  const pace = new SendLimiter(5);
  const waits = Array.from({ length: 1000 }, () => pace.take(0));
  const turns = waits.filter((waitMs) => waitMs !== undefined);

  expect([turns.length, turns[0], turns.at(-1)]).toEqual([995, 1000, 199_800]);
  expect(turns.filter((at) => pace.take(at) !== undefined)).toEqual([]);
});
