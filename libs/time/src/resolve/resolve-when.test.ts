import { describe, expect, it } from 'vitest';
import { resolveWhen } from '../index.js';
import { BERLIN, answer, context, instant, outcome, shown } from '../said.fixture.js';

describe('said on Tuesday 5 January 2027 at 10:10', () => {
  it.each([
    ['at 4', '2027-01-05 16:00'],
    ['at 9:40', '2027-01-05 21:40'],
    ['at 09:40', '2027-01-06 09:40'],
    ['at 6.45am', '2027-01-06 06:45'],
    ['twenty to five', '2027-01-05 16:40'],
    ['six fifteen in the evening', '2027-01-05 18:15'],
    ['at 1645', '2027-01-05 16:45'],
    ['tomorrow at 3', '2027-01-06 15:00'],
    ['tomorrow at 9', '2027-01-06 09:00'],
    ['tomorrow at 12', '2027-01-06 12:00'],
    ['today at 9', '2027-01-05 21:00'],
    ['tonight at 1', '2027-01-06 01:00'],
    ['Thursday at midnight', '2027-01-08 00:00'],
    ['tomorrow afternoon', '2027-01-06 15:00'],
    ['this time tomorrow', '2027-01-06 10:10'],
    ['on Tuesday', '2027-01-12 09:00'],
    ['on Tuesday at 2pm', '2027-01-05 14:00'],
    ['next Thursday', '2027-01-14 09:00'],
    ['on Thurs. at 4', '2027-01-07 16:00'],
    ['Sat, Jan 9', '2027-01-09 09:00'],
    ['this weekend', '2027-01-09 09:00'],
    ['on Jan 2', '2028-01-02 09:00'],
    ['on Feb 29', '2028-02-29 09:00'],
    ['on 6/7', '2027-06-07 09:00'],
    ['on 17/6/2031 at 8am', '2031-06-17 08:00'],
    ['the second Sunday in June', '2027-06-13 09:00'],
    ['at the end of next month', '2027-02-28 09:00'],
    ['2 days before Halloween', '2027-10-29 09:00'],
    ['4 days from today', '2027-01-09 09:00'],
    ['two days from right now', '2027-01-07 10:10'],
    ['in 4 business days', '2027-01-11 09:00'],
    ['in 5 seconds', '2027-01-05 10:10:05'],
    ['in 1.5 hours', '2027-01-05 11:40'],
    ['in 2h15m', '2027-01-05 12:25'],
    ['in an hour and a half', '2027-01-05 11:40'],
    ['in 10 years', '2037-01-05 09:00'],
    ['2027-03-01T15:00:00Z', '2027-03-01 23:00'],
    ['2027-03-01T15:00:00.250+02:00', '2027-03-01 21:00:00.25'],
    ['2027-03-01T05:00', '2027-03-01 05:00'],
    ['at 4pm UTC', '2027-01-06 00:00'],
    ['at 4pm (UTC+5:30)', '2027-01-05 18:30'],
    ['July 6 at 9am Europe/Berlin', '2027-07-06 15:00'],
    ['差一刻八点', '2027-01-05 19:45'],
    ['四点差五分', '2027-01-05 15:55'],
    ['中午一点半', '2027-01-05 13:30'],
    ['今晚', '2027-01-05 20:00'],
    ['明早', '2027-01-06 09:00'],
    ['明天3pm', '2027-01-06 15:00'],
    ['明天１６：４５', '2027-01-06 16:45'],
    ['後天晚上九點', '2027-01-07 21:00'],
    ['周五八点', '2027-01-08 08:00'],
    ['下下周三', '2027-01-20 09:00'],
    ['两周后的周五', '2027-01-22 09:00'],
    ['月底', '2027-01-31 09:00'],
    ['明年元旦', '2028-01-01 09:00'],
    ['二〇三〇年六月七号', '2030-06-07 09:00'],
    ['1月8日（周五）下午4点', '2027-01-08 16:00'],
    ['3分钟后', '2027-01-05 10:13'],
    ['过十分钟', '2027-01-05 10:20'],
    ['半小时后', '2027-01-05 10:40'],
    ['一个半小时后', '2027-01-05 11:40'],
    ['三日后', '2027-01-08 09:00'],
    ['伦敦时间明天上午9点', '2027-01-06 17:00'],
  ])('%s is %s', (text, expected) => {
    expect(outcome(text)).toBe(expected);
  });

  it.each([
    ['yesterday at 4', 'past'],
    ['today at 8am', 'past'],
    ['Jan 5 at 8am', 'past'],
    ['2020-02-02', 'past'],
    ['10 minutes ago', 'past'],
    ['本周一', 'past'],
    ['Feb 30', 'invalid'],
    ['at 25:00', 'invalid'],
    ['at 3:75', 'invalid'],
    ['2027-02-29', 'invalid'],
    ['13月1日', 'invalid'],
    ['二十五点', 'invalid'],
    ['at 4pm UTC+30', 'invalid'],
    ['in 999999999 years', 'invalid'],
    ['sometime', 'vague'],
    ['later', 'vague'],
    ['later today', 'vague'],
    ['today', 'vague'],
    ['this morning', 'vague'],
    ['next week', 'vague'],
    ['in May', 'vague'],
    ['in a few hours', 'vague'],
    ['in 2 or 3 days', 'vague'],
    ['from 3 to 5pm', 'vague'],
    ['before 5pm', 'vague'],
    ['tomorrow after lunch', 'vague'],
    ['三四点', 'vague'],
    ['八点多', 'vague'],
    ['晚点', 'vague'],
    ['过几天', 'vague'],
    ['下个月', 'vague'],
    ['明天下班后', 'vague'],
    ['Monday, Jan 8', 'conflict'],
    ['at 2pm or 4pm', 'conflict'],
    ['tomorrow morning at 4pm', 'conflict'],
    ['明天或者后天', 'conflict'],
    ['at 4pm CST', 'unsupported'],
    ['at 4pm NPT', 'unsupported'],
    ['at 4pm Lagos time', 'unsupported'],
    ['on Easter', 'unsupported'],
    ['迪拜时间四点', 'unsupported'],
    ['农历八月十五', '2027-09-15 09:00'],
    ['腊月二十三', '2027-01-30 09:00'],
    ['中秋节提醒我', '2027-09-15 09:00'],
  ])('%s is %s', (text, expected) => {
    expect(outcome(text)).toBe(expected);
  });
});

it('takes "tonight", just after midnight, for the night that is under way', () => {
  const now = instant('2027-01-05 00:30');
  expect(outcome('tonight at 1', { ...context, now })).toBe('2027-01-05 01:00');
});

it.each([
  ['2026-10-24 12:00', 'tomorrow at 2:30am', '2026-10-25T00:30Z'],
  ['2027-03-27 12:00', 'tomorrow at 2:30am', '2027-03-28T01:30Z'],
  ['2027-03-27 12:00', 'in 24 hours', '2027-03-28T11:00Z'],
  ['2027-03-27 12:00', 'this time tomorrow', '2027-03-28T10:00Z'],
])('in Berlin at %s, %s is %s', (now, text, expected) => {
  const result = resolveWhen(answer(text), { now: instant(now, BERLIN), zone: BERLIN });
  expect(result).toEqual({ kind: 'at', dueAt: Date.parse(expected) });
});

it.each([
  ['2027-01-08 15:00', '4', '2027-01-08 16:00'],
  ['2027-01-08 06:00', '5', '2027-01-08 05:00'],
  ['2027-01-08 19:00', '八点', '2027-01-08 20:00'],
  ['2027-01-08 15:00', 'Saturday', '2027-01-09 15:00'],
  ['2027-01-08 15:00', 'an hour earlier', '2027-01-08 14:00'],
  ['2027-01-08 15:00', 'in an hour', '2027-01-05 11:10'],
  ['2027-01-04 15:00', 'until 4', '2027-01-05 16:00'],
])('a reminder due %s, moved to "%s", is due %s', (around, text, expected) => {
  expect(shown(resolveWhen(answer(text), { ...context, around: instant(around) }))).toBe(expected);
});
