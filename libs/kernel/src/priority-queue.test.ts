import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dueKeys, earliest, emptyQueue, schedule } from './priority-queue.js';

it('agrees with a plain map, whatever is set, moved and removed', () => {
  const time = fc.nat(50);
  const change = fc.tuple(fc.nat(30).map(String), fc.option(time, { nil: undefined, freq: 3 }));
  const property = fc.property(fc.array(change, { size: 'large' }), time, (changes, now) => {
    const queue = emptyQueue();
    const model = new Map();
    for (const [key, at] of changes) {
      schedule(queue, key, at);
      if (at === undefined) model.delete(key);
      else model.set(key, at);
    }

    const times = [...model.values()].sort((a, b) => a - b);
    const due = [...dueKeys(queue, now)];
    expect(earliest(queue)).toBe(times[0]);
    expect(new Set(due).size).toBe(due.length);
    expect(due.map((key) => model.get(key))).toEqual(times.filter((at) => at <= now));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
