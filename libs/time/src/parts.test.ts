import { expect, it } from 'vitest';
import { HOUR, MINUTE } from './calendar/days.js';
import { durationOf, isRepeat, mergeWhen, resolveWhen } from './index.js';
import { answer, context, shown } from './said.fixture.js';

it.each([
  ['an hour', HOUR],
  ['半小时', 30 * MINUTE],
  ['every 10 minutes', 10 * MINUTE],
  ['提前5分钟', -5 * MINUTE],
  ['2 days', 48 * HOUR],
  ['a month', undefined],
  ['3pm', undefined],
  ['in 2 days at 4', undefined],
])('"%s" lasts %s ms', (text, ms) => {
  expect(durationOf(answer(text))).toBe(ms);
});

it('knows a repeat from a single time', () => {
  expect(['Mondays', 'Monday'].map(answer).map(isRepeat)).toEqual([true, false]);
});

it.each([
  ['next week', 'Tuesday', '2027-01-12 09:00'],
  ['next week', 'tomorrow', '2027-01-06 09:00'],
  ['下个月', '5号', '2027-02-05 09:00'],
  ['later today', '4', '2027-01-05 16:00'],
  ['tomorrow at 25:00', '4pm', '2027-01-06 16:00'],
  ['Feb 30 at 4pm', 'the 28th', '2027-02-28 16:00'],
  ['yesterday at 4', 'Friday', '2027-01-08 16:00'],
  ['every week', 'Thursday', '2027-01-07 09:00'],
  ['sometime next week', 'in 5 minutes', '2027-01-05 10:15'],
  ['复活节', '4点', '2027-01-05 16:00'],
])('"%s" and then "%s" is %s', (earlier, later, expected) => {
  expect(shown(resolveWhen(mergeWhen(answer(earlier), answer(later)), context))).toBe(expected);
});
