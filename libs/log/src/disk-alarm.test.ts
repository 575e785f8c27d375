import { expect, it } from 'vitest';
import { DiskAlarm, DiskFullError } from './disk-alarm.js';
import { neededBytesOn } from './disk-monitor.js';

const MIB = 2 ** 20;
const report = (disk: string, free: number) => ({
  disk,
  freeBytes: free * MIB,
  neededBytes: 320 * MIB,
});

it('stops writes while any one disk is short, and names it', () => {
  const alarm = new DiskAlarm(() => 0);
  alarm.hear(report('a:/data', 100));
  alarm.hear(report('b:/data', 5000));
  expect(() => alarm.assertRoom()).toThrow(DiskFullError);
  expect(alarm.reason).toMatch(/a:\/data is nearly full, with 100 MiB free.* 320 MiB/);

  alarm.hear(report('a:/data', 320));
  expect(alarm.reason).toBeUndefined();
});

it('forgets a disk whose monitor has gone silent', () => {
  let now = 0;
  const alarm = new DiskAlarm(() => now);
  alarm.hear(report('a:/data', 100));
  now = 29_000;
  expect(alarm.reason).toBeDefined();
  now = 30_000;
  expect(alarm.reason).toBeUndefined();
});

it.each([
  { total: 20_000, free: 300, wasShort: false, needed: 256 },
  { total: 20_000, free: 255, wasShort: false, needed: 320 },
  { total: 20_000, free: 300, wasShort: true, needed: 320 },
  { total: 200, free: 100, wasShort: false, needed: 20 },
])('needs $needed MiB of $total with $free free', ({ total, free, wasShort, needed }) => {
  expect(neededBytesOn(total * MIB, free * MIB, wasShort)).toBe(needed * MIB);
});
