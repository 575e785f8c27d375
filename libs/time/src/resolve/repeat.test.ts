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
  ['every evening for 3 days', '2027-01-05 18:00', 'every day at 18:00 until 7 Jan 2027'],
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
  ['每天上午10点和3点', '2027-01-05 15:00', 'every day at 10:00 and 15:00'],
  ['每天上午10点和15点', '2027-01-05 15:00', 'every day at 10:00 and 15:00'],
  ['every day at 7pm and 9', '2027-01-05 19:00', 'every day at 19:00 and 21:00'],
  ['every day at 9am, 11 and 5', '2027-01-05 11:00', 'every day at 09:00, 11:00 and 17:00'],
  ['every day except tomorrow', '2027-01-07 09:00', 'every day at 09:00, except 6 Jan'],
  [
    'every day except this weekend',
    '2027-01-06 09:00',
    'every day at 09:00, except 9 Jan to 10 Jan',
  ],
  ['every day except next Sunday', '2027-01-06 09:00', 'every day at 09:00, except 17 Jan'],
  ['每个工作日，周五除外', '2027-01-06 09:00', 'every workday but Friday at 09:00'],
  ['every hour on weekdays', '2027-01-05 11:10', 'every weekday from 00:10 to 23:10, every hour'],
  ['每周最后一个工作日', '2027-01-08 09:00', 'on the last workday of every week at 09:00'],
  [
    '每年农历八月十五',
    '2027-09-15 09:00',
    'every year on the 15th of the 8th lunar month at 09:00',
  ],
  ['每月15号提前两天', '2027-01-13 09:00', '2 days before the 15th of every month at 09:00'],
  ['Jan 9 and Feb 3', '2027-01-09 09:00', 'on the 9th of Jan and the 3rd of Feb at 09:00'],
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
  ['remind me every day at 8 except Sundays to stretch', [1, 2, 3, 4, 5, 6]],
  ['every day at 8 except the weekend, please', [1, 2, 3, 4, 5]],
  ['每天8点（周末除外）提醒我吃药', [1, 2, 3, 4, 5]],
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
  ['every day except Sunday morning', 'unsupported'],
  ['except Sunday', 'unsupported'],
  ['every Monday except Monday', 'conflict'],
  ['twice a day', 'vague'],
  ['every 2 hours from 9am to 5pm', 'whichDays'],
  ['every 7 hours on weekdays', 'unsupported'],
  ['on the 1st of every month except weekends', 'unsupported'],
])('%s is %s', (text, why) => {
  expect(shown(resolveWhen(answer(text), context))).toBe(why);
});

it.each([
  'Sundays in August',
  'Sundays, in August',
  'Sundays this month',
  'Sunday next week',
  'Sundays until March',
  'Sundays and holidays',
  'Sundays, holidays and my birthday',
  'Sundays or when it rains',
  'Sunday the 17th',
  'Sunday mornings',
  'Sundays before noon',
  'Sundays if I am away',
  'the first Monday',
  'the first Monday of the month',
  'the last Friday',
  'every other Sunday',
  'public holidays',
  'holidays and Sundays',
  'my birthday',
])('does not guess at "except %s"', (days) => {
  expect(outcome(`every day at 9 except ${days}`)).toBe('unsupported');
  expect(outcome(`remind me every day at 9 to stretch, except ${days}`)).toBe('unsupported');
});

it.each([
  '除了周日和节假日',
  '除了节假日和周日',
  '除周日和节假日外',
  '除了周日、节假日以外',
  '除了周日，还有节假日',
  '除了周日早上',
  '除了8月的周日',
  '除了第一个周一',
  '8月的周日除外',
  '节假日和周日除外',
  '周日和节假日除外',
  '周日上午除外',
  '周日除外，节假日也除外',
])('does not guess at 「%s」', (exception) => {
  expect(outcome(`每天9点提醒我吃药，${exception}`)).toBe('unsupported');
  expect(outcome(`${exception}，每天9点提醒我吃药`)).toBe('unsupported');
});

it.each([
  'remind me every day at 9 to water all the plants except the cactus',
  '每天9点提醒我删除旧文件',
])('leaves the subject alone in "%s"', (text) => {
  expect(outcome(text)).toBe('2027-01-06 09:00');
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

it.each([
  ['every Friday', 'every Friday at 16:00 until 1 Mar 2027'],
  ['every Friday until 1 February', 'every Friday at 16:00 until 1 Feb 2027'],
  ['10am', 'every day at 10:00 until 1 Mar 2027'],
])('a repeat with an end, moved to "%s", is %s', (text, description) => {
  const moved = retime(recurrenceOf('every day at 4 until 1 March'), answer(text), context);
  expect(inEnglish(moved.recurrence)).toBe(description);
});

it('keeps the end of a repeat that becomes an interval, and does not move one past it', () => {
  const repeat = recurrenceOf('every day at 4 until Friday');
  expect(retime(repeat, answer('every 2 hours'), context).recurrence.until).toBe(repeat.until);
  expect(shown(retime(repeat, answer('every Monday'), context))).toBe('conflict');
});

it('does not move a whole repeat to one date', () => {
  expect(shown(retime(recurrenceOf('daily'), answer('tomorrow'), context))).toBe('unsupported');
});

it.each([
  ['every 6 hours starting Friday for 3 days', '2027-01-11 09:00'],
  ['every 10 minutes for an hour', '2027-01-05 11:10'],
])('counts the length of %s from its beginning', (text, end) => {
  expect(shown({ kind: 'at', dueAt: Date.parse(recurrenceOf(text).until) })).toBe(end);
});

it('leaves out each month that is excepted, in every year', () => {
  const { months, except } = recurrenceOf('every month on the 1st except January and July');
  expect([months, except]).toEqual([[2, 3, 4, 5, 6, 8, 9, 10, 11, 12], undefined]);
});
