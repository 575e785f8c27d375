import { expect, it } from 'vitest';
import { WriteFault } from './write-fault.js';

it('lasts until a commit is seen, or until it is too old to go by', () => {
  let now = 0;
  const fault = new WriteFault(() => now);
  fault.failed(new Error('no space left on device'));
  expect(fault.reason).toBe('no space left on device');
  fault.clear();
  expect(fault.reason).toBeUndefined();

  fault.failed(new Error('timeout'));
  now = 9999;
  expect(fault.reason).toBe('timeout');
  now = 10_000;
  expect(fault.reason).toBeUndefined();
});
