import { expect, it } from 'vitest';
import { describeDuration, describeInstant, describeRecurrence } from '../index.js';
import { SHANGHAI, context, instant, recurrenceOf } from '../said.fixture.js';

const inBoth = (describe) => [describe('en'), describe('zh')];

it.each([
  ['2027-01-05 15:00:30', 'today at 15:00', '今天 15:00'],
  ['2027-01-05 10:10:05', 'today at 10:10:05', '今天 10:10:05'],
  ['2027-01-05 10:09:00', 'today at 10:09', '今天 10:09'],
  ['2027-01-06 00:00', 'tomorrow at 00:00', '明天 00:00'],
  ['2027-01-04 23:59', 'yesterday at 23:59', '昨天 23:59'],
  ['2027-01-11 09:00', 'on Mon 11 Jan at 09:00', '1月11日（周一）09:00'],
  ['2026-12-27 09:00', 'on Sun 27 Dec 2026 at 09:00', '2026年12月27日（周日）09:00'],
])('%s is %s', (time, ...expected) => {
  expect(inBoth((language) => describeInstant(instant(time), { ...context, language }))).toEqual(
    expected,
  );
});

it.each([
  [0, '0 seconds', '0秒'],
  [60_000, '1 minute', '1分钟'],
  [5_400_000, '1 hour 30 minutes', '1小时30分钟'],
  [172_800_000, '2 days', '2天'],
])('%d ms is %s', (ms, ...expected) => {
  expect(inBoth((language) => describeDuration(ms, language))).toEqual(expected);
});

it.each([
  ['every hour', '每隔1小时'],
  ['every 1 hour 30 minutes', '每隔1小时30分钟'],
  ['every day at 09:00 and 17:00', '每天 09:00、17:00'],
  ['every 3 days at 09:00', '每3天 09:00'],
  ['every weekday at 09:00', '每周一至周五 09:00'],
  ['every Monday, Wednesday and Friday at 08:00', '每周一、三、五 08:00'],
  ['every other Monday at 09:00', '每2周的周一 09:00'],
  ['on the 1st and 22nd of every month at 09:00', '每月1日、22日 09:00'],
  ['on the last day of every month at 09:00', '每月最后一天 09:00'],
  ['on the 2nd Friday of every month at 09:00', '每月第2个周五 09:00'],
  ['every year on the 8th of Mar at 09:00', '每年3月8日 09:00'],
  ['every day at 09:00 until 8 Jan 2027', '每天 09:00（到2027年1月8日为止）'],
  ['every 10 minutes until 5 Jan 2027 17:00', '每隔10分钟（到2027年1月5日 17:00为止）'],
])('"%s" can be said back to it, in either language', (english, chinese) => {
  const recurrence = recurrenceOf(english);
  expect(inBoth((language) => describeRecurrence(recurrence, language, SHANGHAI))).toEqual([
    english,
    chinese,
  ]);
  expect(recurrenceOf(chinese)).toEqual(recurrence);
});

it("names a zone that is not the reader's", () => {
  const recurrence = recurrenceOf('every day at 9am London time');
  expect(describeRecurrence(recurrence, 'en', SHANGHAI)).toBe('every day at 09:00 Europe/London');
});
