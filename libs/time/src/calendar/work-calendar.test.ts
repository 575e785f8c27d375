import { describe, expect, test } from 'vitest';
import {
  coversInstant,
  dayStatus,
  describeHoliday,
  nextOccurrence,
  nextSlot,
  resolveWhen,
  retime,
  type WorkCalendar,
} from '../index.js';
import { SHANGHAI, answer, instant, local, recurrenceOf, shown } from '../said.fixture.js';

const china: WorkCalendar = { country: 'CN', off: [], on: [] };
const saidAt = (time: string, calendar = china) => ({
  now: instant(time),
  zone: SHANGHAI,
  calendar,
});

describe('a day', () => {
  test.each([
    ['2026-10-01', { working: false, name: 'National Day', known: true }],
    ['2026-10-10', { working: true, name: 'National Day', known: true }],
    ['2026-10-11', { working: false, known: true }],
    ['2026-10-12', { working: true, known: true }],
    ['2027-02-05', { working: false, name: 'Spring Festival', known: true }],
    ['2027-09-26', { working: true, name: 'National Day', known: true }],
    ['2027-12-31', { working: true, known: true }],
    ['2099-10-01', { working: true, known: false }],
    ['2099-10-03', { working: false, known: false }],
  ])('%s in China', (date, status) => expect(dayStatus(china, date)).toEqual(status));

  test('2027 differs from a plain week on the 23 days that the State Council named', () => {
    const year = Array.from({ length: 365 }, (_, index) =>
      new Date(Date.UTC(2027, 0, 1 + index)).toISOString().slice(0, 10),
    );
    const plain = { off: [], on: [] };
    const changedTo = (working: boolean) =>
      year
        .filter((date) => dayStatus(china, date).working === working)
        .filter((date) => dayStatus(plain, date).working !== working)
        .map((date) => date.slice(5))
        .join(' ');
    expect(changedTo(true)).toBe('01-31 02-14 05-08 09-26 10-09');
    expect(changedTo(false)).toBe(
      '01-01 02-05 02-08 02-09 02-10 02-11 02-12 04-05 05-03 05-04 05-05 06-09 09-15 ' +
        '10-01 10-04 10-05 10-06 10-07',
    );
  });

  test("the user's days overrule the country's", () => {
    const calendar = { ...china, off: ['2026-10-10'], on: ['2026-10-07'] };
    expect(dayStatus(calendar, '2026-10-10').working).toBe(false);
    expect(dayStatus(calendar, '2026-10-07').working).toBe(true);
  });

  test('with no country, no year is missing', () => {
    expect(dayStatus({ off: [], on: [] }, '2099-10-01')).toEqual({ working: true, known: true });
  });

  test('a holiday has a name in each language', () => {
    expect(describeHoliday('National Day', 'zh')).toBe('国庆节');
    expect(describeHoliday('National Day', 'en')).toBe('National Day');
  });
});

describe('what people say', () => {
  test.each([
    ['每个工作日9点', '2026-09-30 10:00', '2026-10-08 09:00'],
    ['every workday at 9', '2026-10-09 10:00', '2026-10-10 09:00'],
    ['every weekday at 9', '2026-09-30 10:00', '2026-10-01 09:00'],
    ['周一到周五9点', '2026-10-09 10:00', '2026-10-12 09:00'],
    ['下个工作日', '2026-09-30 10:00', '2026-10-08 09:00'],
    ['the next workday at 3pm', '2026-10-09 10:00', '2026-10-10 15:00'],
    ['in 3 business days', '2026-09-30 10:00', '2026-10-10 09:00'],
    ['every day at 9 starting next workday', '2026-09-30 10:00', '2026-10-08 09:00'],
  ])('%s, said at %s', (text, now, due) => {
    expect(shown(resolveWhen(answer(text), saidAt(now)))).toBe(due);
  });

  test('moving a workday repeat keeps it to the calendar', () => {
    const context = saidAt('2026-09-30 12:00');
    const moved = retime(recurrenceOf('每个工作日9点', context), answer('10点'), context);
    expect(shown(moved)).toBe('2026-10-08 10:00');
  });

  test('"the next workday" picks out a make-up Saturday', () => {
    const saturday = instant('2026-10-10 09:00');
    expect(coversInstant(answer('下个工作日'), saturday, saidAt('2026-10-09 10:00'))).toBe(true);
  });
});

describe('a repeat on workdays', () => {
  const repeat = recurrenceOf('每个工作日9点', saidAt('2026-09-01 08:00'));
  const slotAfter = (time: string) => nextSlot(repeat, instant(time), china);

  test('is skipped on a holiday, with its name, and runs on the make-up day', () => {
    expect(slotAfter('2026-09-30 09:00')).toEqual({
      at: instant('2026-10-01 09:00'),
      skip: { reason: 'day_off', name: 'National Day' },
    });
    expect(slotAfter('2026-10-09 09:00')).toEqual({ at: instant('2026-10-10 09:00') });
  });

  test('has nothing to skip at a weekend', () => {
    expect(slotAfter('2026-10-16 09:00')).toEqual({ at: instant('2026-10-19 09:00') });
  });

  test('falls back to weekdays in a year with no data, and says which', () => {
    expect(slotAfter('2099-09-30 09:00')).toEqual({
      at: instant('2099-10-01 09:00'),
      calendarMissing: 2099,
    });
  });

  test('fires on each of the 248 workdays of 2026', () => {
    const allYear = recurrenceOf('每个工作日9点，到2026年12月31日为止', saidAt('2026-01-01 00:00'));
    const fired = [];
    for (let at = nextOccurrence(allYear, 0, china); at; at = nextOccurrence(allYear, at, china)) {
      fired.push(local(at));
    }
    expect(fired).toHaveLength(248);
    expect(fired[0]).toBe('2026-01-04 09:00');
  });

  test('keeps to Monday to Friday without a calendar', () => {
    expect(nextOccurrence(repeat, instant('2026-09-30 09:00'))).toBe(instant('2026-10-01 09:00'));
  });

  test('ends if it can only fall on days off', () => {
    const sundays = { ...repeat, weekdays: [7] };
    expect(
      nextOccurrence(sundays, instant('2026-10-01 09:00'), { off: [], on: [] }),
    ).toBeUndefined();
  });
});
