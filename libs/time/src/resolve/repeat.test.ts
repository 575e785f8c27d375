import { expect, it } from 'vitest';
import { describeRecurrence, resolveWhen, retime } from '../index.js';
import { SHANGHAI, answer, context, outcome, recurrenceOf, shown } from '../said.fixture.js';

const inEnglish = (recurrence) => describeRecurrence(recurrence, 'en', SHANGHAI);

it.each([
  ['daily', '2027-01-06 09:00', 'every day at 09:00'],
  ['every 2 hours', '2027-01-05 12:10', 'every 2 hours'],
  ['every 2 hours starting at 3pm', '2027-01-05 15:00', 'every 2 hours'],
  ['every other Monday', '2027-01-11 09:00', 'every other Monday at 09:00'],
  ['every day at 9 and 5pm', '2027-01-05 17:00', 'every day at 09:00 and 17:00'],
  ['on Mondays and Thursdays at 7', '2027-01-07 07:00', 'every Monday and Thursday at 07:00'],
  ['every day from Friday at 8', '2027-01-08 08:00', 'every day at 08:00'],
  ['every 2 weeks starting Thursday', '2027-01-07 09:00', 'every other Thursday at 09:00'],
  ['every evening for 3 days', '2027-01-05 18:00', 'every day at 18:00 until 8 Jan 2027'],
  ['every day next week', '2027-01-11 09:00', 'every day at 09:00 until 17 Jan 2027'],
  [
    'the last Friday of every month',
    '2027-01-29 09:00',
    'on the last Friday of every month at 09:00',
  ],
  ['每周一三五早上8点', '2027-01-06 08:00', 'every Monday, Wednesday and Friday at 08:00'],
  ['每周一三点', '2027-01-11 15:00', 'every Monday at 15:00'],
  ['每隔两小时', '2027-01-05 12:10', 'every 2 hours'],
  ['daily on weekdays', '2027-01-06 09:00', 'every weekday at 09:00'],
  ['every other week on Mondays', '2027-01-11 09:00', 'every other Monday at 09:00'],
  ['工作日每天八点', '2027-01-06 08:00', 'every workday at 08:00'],
  ['每隔一天', '2027-01-06 09:00', 'every other day at 09:00'],
  ['每天晚上8点和10点', '2027-01-05 20:00', 'every day at 20:00 and 22:00'],
  ['后天起每天八点，到月底为止', '2027-01-07 08:00', 'every day at 08:00 until 31 Jan 2027'],
])('%s begins %s', (text, first, description) => {
  expect([outcome(text), inEnglish(recurrenceOf(text))]).toEqual([first, description]);
});

it.each([
  ['every day at 8 except Sunday', [1, 2, 3, 4, 5, 6]],
  ['every day except Sundays at 8', [1, 2, 3, 4, 5, 6]],
  ['daily at 8, but not on weekends', [1, 2, 3, 4, 5]],
  ['every day at 8 except Monday and Friday', [2, 3, 4, 6, 7]],
  ['every weekday at 8 except Friday', [1, 2, 3, 4]],
  ['every day at 8 until 1 March except Sunday', [1, 2, 3, 4, 5, 6]],
  ['remind me every day at 8 to stretch, except on Sunday', [1, 2, 3, 4, 5, 6]],
  ['除了周日，每天8点', [1, 2, 3, 4, 5, 6]],
  ['除周末外每天8点', [1, 2, 3, 4, 5]],
  ['除了周三以外，每天8点提醒我吃药', [1, 2, 4, 5, 6, 7]],
  ['每天8点提醒我吃药，周日除外', [1, 2, 3, 4, 5, 6]],
])('%s falls on the days %j', (text, weekdays) => {
  expect(recurrenceOf(text)).toMatchObject({ unit: 'week', every: 1, times: ['08:00'], weekdays });
});

it.each([
  ['every week', 'vague'],
  ['每个月', 'vague'],
  ['every 0 minutes', 'invalid'],
  ['每年2月30日', 'invalid'],
  ['every day until yesterday', 'conflict'],
  ['every Monday at 9 and Friday at 5', 'conflict'],
  ['every day except tomorrow', 'unsupported'],
  ['every day except next Sunday', 'unsupported'],
  ['every day except Sunday morning', 'unsupported'],
  ['every hour except Sunday', 'unsupported'],
  ['every other day except Sunday', 'unsupported'],
  ['每个工作日，周五除外', 'unsupported'],
  ['except Sunday', 'unsupported'],
  ['every Monday except Monday', 'conflict'],
  ['twice a day', 'unsupported'],
  ['every hour on weekdays', 'unsupported'],
  ['every 2 hours from 9am to 5pm', 'unsupported'],
])('%s is %s', (text, why) => {
  expect(shown(resolveWhen(answer(text), context))).toBe(why);
});

it('tells working days from Monday to Friday', () => {
  expect(recurrenceOf('每个工作日9点')).toEqual({
    ...recurrenceOf('周一到周五9点'),
    workdays: true,
  });
  expect(recurrenceOf('周一到周五9点')).not.toHaveProperty('workdays');
});

it.each([
  ['every weekday at 9', '10', '2027-01-06 10:00', 'every weekday at 10:00'],
  ['every day at 9pm', '10', '2027-01-05 22:00', 'every day at 22:00'],
  ['every other Monday at 9', '8', '2027-01-11 08:00', 'every other Monday at 08:00'],
  ['every Monday at 4', 'Thursday', '2027-01-07 16:00', 'every Thursday at 16:00'],
  ['every day at 4', 'every Friday', '2027-01-08 16:00', 'every Friday at 16:00'],
  ['every day at 4', 'half an hour', '2027-01-05 16:30', 'every day at 16:30'],
  ['every day from March 1', '11', '2027-03-01 11:00', 'every day at 11:00'],
  ['every 2 hours', '3pm', '2027-01-05 15:00', 'every 2 hours'],
])('"%s" moved to "%s" is next due %s', (repeat, text, next, description) => {
  const result = retime(recurrenceOf(repeat), answer(text), context);
  expect([shown(result), inEnglish(result.recurrence)]).toEqual([next, description]);
});

it('does not move a whole repeat to one date', () => {
  expect(shown(retime(recurrenceOf('daily'), answer('tomorrow'), context))).toBe('unsupported');
});
