import { expect, it } from 'vitest';
import { coversInstant } from '../index.js';
import { answer, context, instant } from '../said.fixture.js';

it.each([
  ['3pm', '2027-01-09 15:00', '2027-01-09 03:00'],
  ['三点', '2027-01-09 03:00', '2027-01-09 15:01'],
  ['tomorrow', '2027-01-06 23:59', '2027-01-07 00:00'],
  ['明天上午', '2027-01-06 11:00', '2027-01-06 13:00'],
  ['tonight', '2027-01-06 00:30', '2027-01-05 00:30'],
  ['this week', '2027-01-10 23:00', '2027-01-11 00:00'],
  ['next month', '2027-02-28 09:00', '2027-01-31 09:00'],
  ['the next 3 days', '2027-01-08 09:00', '2027-01-09 09:00'],
  ['from tomorrow to Friday', '2027-01-08 20:00', '2027-01-05 20:00'],
  ['every Monday', '2027-01-18 09:00', '2027-01-19 09:00'],
])('"%s" covers %s but not %s', (text, inside, outside) => {
  const covers = (time) => coversInstant(answer(text), instant(time), context);
  expect([covers(inside), covers(outside)]).toEqual([true, false]);
});
