import { CronExpressionParser } from 'cron-parser';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSchedule, nextOccurrence, nextSlot, problemWithCron, Schedule } from '../index.js';
import { BERLIN, SHANGHAI, instant, local } from '../said.fixture.js';

const cron = (expression: string, more = {}) =>
  Schedule.parse({ kind: 'cron', expression, zone: SHANGHAI, ...more });

function slots(schedule: Schedule, after: number, count: number) {
  return Array.from({ length: count }, () => {
    const slot = nextSlot(schedule, after, { country: 'CN', off: [], on: [] })!;
    after = slot.at;
    return slot;
  });
}

describe('a cron expression', () => {
  test.each([
    ['0 9 * * *', '2027-01-06 09:00', '2027-01-07 09:00'],
    ['30 */20 10 * * *', '2027-01-05 10:20:30', '2027-01-05 10:40:30'],
    ['0 8 * feb MON,thu', '2027-02-01 08:00', '2027-02-04 08:00'],
    ['0 8 * * sat-sun', '2027-01-09 08:00', '2027-01-10 08:00'],
    ['0 8 7 * 5', '2027-01-07 08:00', '2027-01-08 08:00'],
    ['0 8 31 * *', '2027-01-31 08:00', '2027-03-31 08:00'],
    ['0 8 L * ?', '2027-01-31 08:00', '2027-02-28 08:00'],
    ['0 8 * * 5L', '2027-01-29 08:00', '2027-02-26 08:00'],
    ['0 8 * 2 1#5', '2044-02-29 08:00', '2072-02-29 08:00'],
    ['　０ ９ ＊ ＊ ７ ', '2027-01-10 09:00', '2027-01-17 09:00'],
    ['@monthly', '2027-02-01 00:00', '2027-03-01 00:00'],
  ])('%s', (expression, ...expected) => {
    const found = slots(cron(expression), instant('2027-01-05 10:10'), 2);
    expect(found.map(({ at }) => local(at))).toEqual(expected);
  });

  test.each([
    ['', 'it has 0'],
    ['0 9 * *', 'it has 4'],
    ['0 0 9 * * ? 2027', 'it has 7'],
    ['0 25 * * *', 'got value 25 expected range 0-23'],
    ['0 9 * * mno', '"mno"'],
    ['*/0 * * * *', 'every 0'],
    ['0 9 30 2 *', 'never run'],
    ['0 9 31 4,6 *', 'never run'],
  ])('"%s" is refused', (expression, problem) =>
    expect(problemWithCron(expression)).toContain(problem),
  );

  test("agrees with the parser's own dates where the clocks never change", () => {
    const field = (...choices: string[]) => fc.constantFrom('*', ...choices);
    const expressions = fc.tuple(
      field('0', '*/20', '5,50'),
      field('0', '*/7', '10-20/5'),
      field('0', '23', '9-17'),
      field('1', '13,28', '*/10', 'L'),
      field('2', 'jan-mar', '*/5'),
      field('0', '1-5', '5-7', '2#3', '0L'),
    );
    const instants = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2040, 0) });
    fc.assert(
      fc.property(expressions, instants, (fields, after) => {
        const expression = fields.join(' ');
        const dates = CronExpressionParser.parse(expression, { currentDate: after, tz: 'UTC' });
        expect(nextSlot(cron(expression, { zone: 'UTC' }), after)?.at).toBe(dates.next().getTime());
      }),
      { seed: 6, numRuns: 150 },
    );
  });
});

describe('when the clocks change', () => {
  const inUtc = (expression: string, after: string, count: number) =>
    slots(cron(expression, { zone: BERLIN }), Date.parse(after), count).map(({ at }) =>
      new Date(at).toISOString().slice(8, 16),
    );

  test('a skipped time moves forward, in its turn, and never doubles another', () => {
    expect(inUtc('30 2 * * *', '2027-03-27T12:00Z', 2)).toEqual(['28T01:30', '29T00:30']);
    expect(inUtc('10,50 2,3 * * *', '2027-03-27T12:00Z', 3)).toEqual([
      '28T01:10',
      '28T01:50',
      '29T00:10',
    ]);
  });

  test('a doubled time fires the first time only', () => {
    expect(inUtc('30 * * * *', '2026-10-25T00:00Z', 2)).toEqual(['25T00:30', '25T02:30']);
    expect(inUtc('30 2 * * *', '2026-10-25T01:10Z', 1)).toEqual(['26T01:30']);
  });

  test.each([
    [BERLIN, '2027-03-28'],
    [BERLIN, '2026-10-25'],
    ['Australia/Lord_Howe', '2026-10-04'],
    ['America/Santiago', '2026-09-06'],
  ])('cron and reminders agree in %s on %s', (zone, date) => {
    const times = ['00', '02', '03'].flatMap((hour) => [`${hour}:10`, `${hour}:35`]);
    const start = '2026-01-01T00:00:00Z';
    const repeat = { kind: 'calendar', zone, unit: 'day', every: 1, times, start } as const;
    for (let minutes = -60; minutes < 300; minutes += 20) {
      const after = instant(`${date} 00:00`, zone) + minutes * 60_000;
      expect(nextSlot(cron('10,35 0,2,3 * * *', { zone }), after)?.at).toBe(
        nextOccurrence(repeat, after),
      );
    }
  });
});

describe('cron on workdays', () => {
  const days = (schedule: Schedule, after: string, count: number) =>
    slots(schedule, instant(after), count).map(
      ({ at, skip }) => local(at).slice(5, 10) + (skip ? ' off' : ''),
    );

  test('Monday to Friday loses the holiday and gains the make-up Saturday', () => {
    const expected = ['10-07 off', '10-08', '10-09', '10-10', '10-12'];
    expect(days(cron('0 9 * * 1-5', { workdays: true }), '2026-10-06 12:00', 5)).toEqual(expected);
  });

  test('one day a week only loses holidays', () => {
    const expected = ['10-05 off', '10-12'];
    expect(days(cron('0 9 * * mon', { workdays: true }), '2026-10-01 12:00', 2)).toEqual(expected);
  });

  test('the calendar is not consulted unless asked for', () => {
    expect(days(cron('0 9 * * 1-5'), '2026-09-30 12:00', 1)).toEqual(['10-01']);
  });
});

test.each([
  [cron('0 9 * * *'), 'every day at 09:00', '每天 09:00'],
  [cron('0 9 * * 1-5', { workdays: true }), 'every workday at 09:00', '每个工作日 09:00'],
  [
    cron('0 9 * * 1', { workdays: true }),
    'every Monday at 09:00, workdays only',
    '每周一 09:00（仅工作日）',
  ],
  [
    cron('0 9 1 * *', { zone: 'UTC' }),
    'on the 1st of every month at 09:00 UTC',
    '每月1日 09:00 UTC',
  ],
  [cron('0 9 31 * *'), 'on cron "0 9 31 * *"', '按 cron "0 9 31 * *"'],
])('%j in words', (schedule, en, zh) => {
  const reader = { now: instant('2027-01-05 10:10'), zone: SHANGHAI };
  expect(describeSchedule(schedule, { ...reader, language: 'en' })).toBe(en);
  expect(describeSchedule(schedule, { ...reader, language: 'zh' })).toBe(zh);
});
