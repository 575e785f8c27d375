import { expect, test } from 'vitest';
import { findWhen } from '../find/find-when.js';
import { pastPeriod } from './past.js';

/** A Wednesday. */
const context = { now: Date.parse('2027-03-10T10:00+08:00'), zone: 'Asia/Shanghai' };
const periodOf = (words) => pastPeriod(findWhen(words, { answer: true }).when, context);

test.each([
  ['yesterday', '2027-03-09T00:00', '2027-03-10T00:00'],
  ['昨天下午', '2027-03-09T12:00', '2027-03-09T18:00'],
  ['last week', '2027-03-01T00:00', '2027-03-08T00:00'],
  ['上个月', '2027-02-01T00:00', '2027-03-01T00:00'],
  ['Friday', '2027-03-05T00:00', '2027-03-06T00:00'],
  ['Wednesday', '2027-03-10T00:00', '2027-03-11T00:00'],
  ['the 20th', '2027-02-20T00:00', '2027-02-21T00:00'],
  ['5月8日', '2026-05-08T00:00', '2026-05-09T00:00'],
  ['May 2023', '2023-05-01T00:00', '2023-06-01T00:00'],
  ['2027-03-01 14:00', '2027-03-01T14:00', '2027-03-01T14:00'],
  ['6pm', '2027-03-09T18:00', '2027-03-09T18:00'],
  ['2 hours ago', '2027-03-10T08:00', '2027-03-10T08:00'],
  ['the past 24 hours', '2027-03-09T10:00', '2027-03-10T10:00'],
  ['最近三天', '2027-03-07T00:00', '2027-03-10T10:00'],
  ['tomorrow', '2027-03-11T00:00', '2027-03-12T00:00'],
])('%s runs from %s to %s', (words, from, to) => {
  expect(periodOf(words)).toEqual({
    from: Date.parse(`${from}+08:00`),
    to: Date.parse(`${to}+08:00`),
  });
});

test.each(['every day', 'February 30', 'later'])('%s is no period', (words) => {
  expect(periodOf(words)).toBeUndefined();
});
