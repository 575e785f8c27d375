import { expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { orderedId } from './ordered-id.js';

it('makes UUIDs that differ within a millisecond, and sort by time', () => {
  vi.useFakeTimers({ now: 0x017f22e279b0 });
  onTestFinished(() => vi.useRealTimers());
  const together = Array.from({ length: 1000 }, orderedId);
  vi.advanceTimersByTime(1);
  const later = orderedId();

  expect(new Set(together).size).toBe(1000);
  expect(together.every((id) => z.uuidv7().safeParse(id).success && id < later)).toBe(true);
  expect(together[0]).toMatch(/^017f22e2-79b0-7/);
});
