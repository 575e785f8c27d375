import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  Recurrence,
  coversInstant,
  findWhen,
  mergeWhen,
  nextOccurrence,
  resolveWhen,
  retime,
} from '../index.js';
import { answer, context, outcome, recurrenceOf, shown } from '../said.fixture.js';

function bracketed(text, options) {
  const spans = findWhen(text, options)?.spans ?? [];
  return spans.reduceRight(
    (marked, { start, end }) =>
      `${marked.slice(0, start)}[${marked.slice(start, end)}]${marked.slice(end)}`,
    text,
  );
}

it.each([
  ['[tomorrow] remind me to call Sam [at 3pm]', '2027-01-06 15:00'],
  ['remind me [at 2pm] about the 3pm meeting', '2027-01-05 14:00'],
  ['remind me to prepare for the 3pm meeting [at 2pm]', '2027-01-05 14:00'],
  ["remind me [tomorrow] to book Friday's table", '2027-01-06 09:00'],
  ['remind me [at 5pm] to book a table for Friday', '2027-01-05 17:00'],
  ['remind me [at 8pm] that I fly tomorrow', '2027-01-05 20:00'],
  ['remind me [10 minutes before] the 3pm meeting', '2027-01-05 14:50'],
  ['remind me [at 8pm the day before] my flight on Friday at 6am', '2027-01-07 20:00'],
  ['remind me to file report 17 [tomorrow]', '2027-01-06 09:00'],
  ['remind me to call May [at 3]', '2027-01-05 15:00'],
  ['remind me to run for 30 minutes [at 5pm]', '2027-01-05 17:00'],
  ['remind me [every day] to stretch [at 7]', '2027-01-06 07:00'],
  ['remind me [at 4] to read https://example.com/2027/03/01/today', '2027-01-05 16:00'],
  ['İ 😀 REMIND ME [AT ４ＰＭ]', '2027-01-05 16:00'],
  ['start a timer [for 12 minutes]', '2027-01-05 10:22'],
  ['wake me [tomorrow at 6]', '2027-01-06 06:00'],
  ["remind me to book [Friday]'s table", 'vague'],
  ['remind me [tomorrow] after the meeting', 'vague'],
  ['remind me [10 minutes before] the meeting', 'vague'],
  ['remind me to call Sam [at 2pm] and Jo [at 4pm]', 'conflict'],
  ['remind me [at 2pm] about the 3pm meeting tomorrow', 'whichDay'],
  ['[明天]提醒我[下午三点]开会', '2027-01-06 15:00'],
  ['[两点]提醒我三点开会', '2027-01-05 14:00'],
  ['[八点]提醒我明天开会', '2027-01-05 20:00'],
  ['明天三点开会，[提前10分钟]提醒我', '2027-01-06 14:50'],
  ['明天下午三点开会，[两点]提醒我', '2027-01-06 14:00'],
  ['请[在四点的时候]提醒我去3号楼', '2027-01-05 16:00'],
  ['[一点]提醒我买一点水果', '2027-01-05 13:00'],
  ['提醒我一下[周五]写周报', '2027-01-08 09:00'],
  ['提醒张三[十一点]开会', '2027-01-05 11:00'],
  ['[明天]提醒我写每日总结', '2027-01-06 09:00'],
  ['加一个[星期四下午两点]的提醒', '2027-01-07 14:00'],
  ["remind me about tomorrow's call [at 11]", 'conflict'],
  ['[明天]开完会后提醒我', 'vague'],
])('%s is %s', (marked, expected) => {
  const text = marked.replace(/[[\]]/g, '');
  expect([bracketed(text), outcome(text)]).toEqual([marked, expected]);
});

it.each([
  'buy 2 apples',
  'file report 17',
  'call May',
  'the sun',
  'second draft',
  'room 301',
  'look at 3 shops',
  'meet at 12 Elm Road',
  'send the weekly report',
  'add 1/2 cup',
  'I sat down',
  'upgrade to v1.2.3',
  'buy Christmas presents',
  'run for 30 minutes',
  'convert it to UTC',
  'good morning',
  '张三',
  '快一点',
  '买一点水果',
  '第三点',
  '两点建议',
  '3号楼',
  '写周报',
  '写一下周报',
  '日报',
  '十分感谢',
  '说明天气',
])('finds no time in "%s"', (text) => {
  expect(findWhen(text)).toBeUndefined();
});

it.each([
  ['3', '2027-01-05 15:00'],
  ['三', '2027-01-05 15:00'],
  ['1130', '2027-01-05 11:30'],
  ['10 min', '2027-01-05 10:20'],
  ['十分钟', '2027-01-05 10:20'],
  ['morning', '2027-01-06 09:00'],
])('"%s" is a time only as an answer', (text, expected) => {
  expect(findWhen(text)).toBeUndefined();
  expect(shown(resolveWhen(answer(text), context))).toBe(expected);
});

it("takes the caller's word for where the verb is", () => {
  const text = 'the call is at 4pm so buzz me at 3pm';
  expect(outcome(text)).toBe('conflict');
  expect(bracketed(text, { anchor: text.indexOf('buzz') })).toBe(
    'the call is at 4pm so buzz me [at 3pm]',
  );
});

it('reads the ends of a long text, not the dates in the middle of what was pasted', () => {
  const padding = 'lorem ipsum '.repeat(1300);
  const text = `remind me tomorrow to read ${padding} on 3 March at 8am ${padding} at 4pm`;
  expect(outcome(text)).toBe('2027-01-06 16:00');
});

it('never throws, and gives only ordered spans, future instants and storable repeats', () => {
  const pieces = `0 1 3 12 15 24 31 60 2027 999999999 : . - / , + T Z at in on to of for from until
    every other last next the before after ago half pm noon night today tomorrow Friday weekday Feb
    2nd day weeks month year hours seconds UTC remind 提醒我 每 隔 周 一 三 十 两 半 点 分 号 月 年 个 天
    后 前 下 明天 晚上 凌晨 到 从 起 差 提前 工作日 底 \ud800 \0`.split(/\s+/);
  const piece = fc.tuple(fc.constantFrom(...pieces), fc.constantFrom('', ' ', ' '));
  const texts = fc.array(piece, { maxLength: 9 }).map((parts) => parts.flat().join(''));
  const repeats = ['daily', 'every Friday', 'every 2 hours'].map((text) => recurrenceOf(text));

  fc.assert(
    fc.property(texts, fc.boolean(), fc.constantFrom(...repeats), (text, isAnswer, repeat) => {
      const found = findWhen(text, { answer: isAnswer });
      if (!found) return;
      const edges = [0, ...found.spans.flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(coversInstant(found.when, context.now, context)).toBeTypeOf('boolean');

      const results = [
        resolveWhen(found.when, context),
        resolveWhen(mergeWhen(answer('next week'), found.when), {
          ...context,
          around: context.now,
        }),
        retime(repeat, found.when, context),
      ];
      for (const { dueAt, recurrence } of results.filter(({ kind }) => kind === 'at')) {
        expect(dueAt).toBeGreaterThan(context.now);
        if (recurrence)
          expect(nextOccurrence(Recurrence.parse(recurrence), context.now)).toBe(dueAt);
      }
    }),
    { seed: 3, numRuns: 5000 },
  );
});
