import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, it } from 'vitest';
import { BERLIN, SHANGHAI } from '../said.fixture.js';
import { DAY, MINUTE } from './days.js';
import { canonicalZone, instantAt, localTime, nextLocalTime } from './zone.js';

it.each([
  ['Asia/shanghai', 'Asia/Shanghai'],
  ['asia/kolkata', 'Asia/Kolkata'],
  ['utc', 'UTC'],
  ['America/port-au-prince', 'America/Port-au-Prince'],
  ['+08:00', undefined],
  ['CST', undefined],
  ['Mars/Olympus', undefined],
  ['', undefined],
])('the zone %j is %s', (name, canonical) => {
  expect(canonicalZone(name)).toBe(canonical);
});

it('reads the wall clock of the zone', () => {
  const instant = Date.parse('2027-01-04T16:30:59Z');
  expect(localTime(instant, SHANGHAI)).toEqual({ date: '2027-01-05', minuteOfDay: 30 });
});

it.each([
  ['later today', '2027-01-05T06:00Z', 8 * 60, '2027-01-05T07:00Z'],
  ['strictly after', '2027-01-05T07:00Z', 8 * 60, '2027-01-06T07:00Z'],
  ['the end of a 25-hour day', '2026-10-24T22:00Z', 0, '2026-10-25T23:00Z'],
  ['the first of two', '2026-10-25T00:00Z', 150, '2026-10-25T00:30Z'],
  ['the second of two', '2026-10-25T01:10Z', 150, '2026-10-25T01:30Z'],
  ['a skipped time', '2027-03-28T00:00Z', 150, '2027-03-28T01:30Z'],
])('finds the next local time: %s', (_, after, minute, next) => {
  expect(nextLocalTime(Date.parse(after), minute, BERLIN)).toBe(Date.parse(next));
});

it('agrees with Temporal around every kind of clock change', () => {
  const changes = fc.constantFrom(
    [BERLIN, '2026-10-25'],
    [BERLIN, '2027-03-28'],
    ['America/Santiago', '2027-09-05'],
    ['Australia/Lord_Howe', '2027-04-04'],
    ['America/Nuuk', '2027-03-27'],
  );
  const minutes = fc.integer({ min: -144, max: 288 }).map((tens) => tens * 10);
  fc.assert(
    fc.property(changes, minutes, ([zone, date], minutes) => {
      const expected = Temporal.PlainDateTime.from(date).add({ minutes }).toZonedDateTime(zone);
      expect(instantAt(Date.parse(date) / DAY, minutes * MINUTE, zone)).toBe(
        expected.epochMilliseconds,
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});
