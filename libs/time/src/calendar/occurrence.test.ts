import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { describe, expect, it } from 'vitest';
import { BERLIN, instant, local } from '../said.fixture.js';
import { DAY, HOUR } from './days.js';
import { nextOccurrence } from './occurrence.js';

const start = '2026-01-01T00:00:00.000Z';
const daily = { kind: 'calendar', zone: BERLIN, unit: 'day', every: 1, times: ['09:00'], start };

function following(recurrence, after, count) {
  const found = [];
  let at = instant(after, BERLIN);
  while (found.length < count && (at = nextOccurrence(recurrence, at)) !== undefined)
    found.push(at);
  return found;
}
const inUtc = (at) => new Date(at).toISOString().slice(5, 16);
const inBerlin = (at) => local(at, BERLIN);

describe('when the clocks change', () => {
  it.each([
    ['09:00', '2026-10-24', ['10-24T07:00', '10-25T08:00', '10-26T08:00']],
    ['09:00', '2027-03-27', ['03-27T08:00', '03-28T07:00', '03-29T07:00']],
    ['02:30', '2026-10-24', ['10-24T00:30', '10-25T00:30', '10-26T01:30']],
    ['02:30', '2027-03-27', ['03-27T01:30', '03-28T01:30', '03-29T00:30']],
  ])('%s fires once a day from %s', (time, after, expected) => {
    expect(following({ ...daily, times: [time] }, after, 3).map(inUtc)).toEqual(expected);
  });

  it('fires once when a skipped time lands on another', () => {
    const both = { ...daily, times: ['02:30', '03:30'] };
    expect(following(both, '2027-03-28', 2).map(inUtc)).toEqual(['03-28T01:30', '03-29T00:30']);
  });

  it.each([
    ['2026-10-25', ['2026-10-25 02:00', '2026-10-25 03:00', '2026-10-25 05:00']],
    ['2027-03-28', ['2027-03-28 01:00', '2027-03-28 04:00', '2027-03-28 06:00']],
  ])('an interval measures elapsed time on %s', (day, expected) => {
    const interval = { kind: 'interval', everyMs: 2 * HOUR, start };
    expect(following(interval, day, 3).map(inBerlin)).toEqual(expected);
  });
});

it.each([
  [{ unit: 'month', monthDays: [31] }, ['2027-01-31', '2027-02-28', '2027-03-31']],
  [
    { unit: 'month', monthDays: [-1, 30] },
    ['2027-01-30', '2027-01-31', '2027-02-28', '2027-03-30'],
  ],
  [{ unit: 'month', weekdays: [5], weekOfMonth: -1 }, ['2027-01-29', '2027-02-26']],
  [{ unit: 'year', months: [2], monthDays: [29] }, ['2027-02-28', '2028-02-29']],
  [{ unit: 'week', every: 2 }, ['2027-01-14', '2027-01-28']],
])('%j falls on the right days', (pattern, days) => {
  const found = following({ ...daily, ...pattern }, '2027-01-01', days.length);
  expect(found.map(inBerlin)).toEqual(days.map((day) => `${day} 09:00`));
});

it('includes its start and its end, and nothing outside them', () => {
  const bounded = { ...daily, start: '2027-01-05T08:00:00Z', until: '2027-01-06T08:00:00Z' };
  expect(following(bounded, '2020-01-01', 9).map(inUtc)).toEqual(['01-05T08:00', '01-06T08:00']);
});

it('reaches an occurrence centuries after the start', () => {
  const everySecond = { kind: 'interval', everyMs: 1000, start };
  expect(following(everySecond, '2500-01-01', 1).map(inBerlin)).toEqual(['2500-01-01 00:00:01']);
  expect(following(daily, '2500-01-01', 1).map(inBerlin)).toEqual(['2500-01-01 09:00']);
});

it('agrees with walking the calendar a day at a time', () => {
  const repeats = fc.record({
    unit: fc.constantFrom('day', 'week', 'month'),
    every: fc.integer({ min: 1, max: 3 }),
    weekday: fc.integer({ min: 1, max: 7 }),
    monthDay: fc.integer({ min: 1, max: 31 }),
    time: fc.constantFrom('00:00', '02:30', '23:59'),
    after: fc.integer({ min: -10 * DAY, max: 700 * DAY }).map((ms) => Date.parse(start) + ms),
  });
  fc.assert(
    fc.property(repeats, ({ unit, every, weekday, monthDay, time, after }) => {
      const first = Temporal.PlainDate.from('2026-01-01');
      const fallsOn = (date) => {
        const days = first.until(date).days;
        if (unit === 'day') return days % every === 0;
        if (unit === 'week') {
          const weeks = Math.floor((days + first.dayOfWeek - 1) / 7);
          return weeks % every === 0 && date.dayOfWeek === weekday;
        }
        const months = (date.year - first.year) * 12 + date.month - 1;
        return months % every === 0 && date.day === Math.min(monthDay, date.daysInMonth);
      };
      const timeOn = (date) => instant(`${date} ${time}`, BERLIN);
      const from = Math.max(after, Date.parse(start) - 1);
      let date = Temporal.PlainDate.from(local(from, BERLIN).slice(0, 10));
      while (!fallsOn(date) || timeOn(date) <= from) date = date.add({ days: 1 });

      const days = { day: {}, week: { weekdays: [weekday] }, month: { monthDays: [monthDay] } };
      const recurrence = { ...daily, unit, every, times: [time], ...days[unit] };
      expect(nextOccurrence(recurrence, after)).toBe(timeOn(date));
    }),
    { seed: 2, numRuns: 300 },
  );
});
