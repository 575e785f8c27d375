import { expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

const withGym = () => new Chat({ gym: ['go to the gym', '05 18:00'] });

it.each([
  ['remind me every hour during office hours to stand', '"during office hours"'],
  ['remind me at 3 to call Sam. Also, why did sales drop?', 'why did sales drop'],
  ['my wife said she would remind me at 6 to buy milk', '"my wife said she would"'],
  ['cancel the gym reminder, unless it is raining', '"unless it is raining"'],
  ['Kim wrote. Cancel the gym reminder', '"Kim wrote"'],
  ['每天八点提醒我跑步，周五改成七点', '「周五改成七点」'],
])('does nothing with "%s", and asks about %s', (text, words) => {
  const chat = withGym();
  expect(chat.say(text)).toEqual([expect.stringContaining(words)]);
  expect(chat.answer?.decision).toBe('ASK_HUMAN');
});

it('takes thanks for a reminder as no request', () => {
  const chat = withGym();
  chat.say('谢谢你昨天下午三点提醒我开会');
  chat.say('明天三点');
  expect(chat.reminders.map(({ description }) => description)).toEqual(['go to the gym']);
});

it('lets a remark pass beside a command', () => {
  expect(withGym().say('cancel the gym reminder, I went this morning')).toEqual(['cancel gym']);
});

it('does the other messages of a burst', () => {
  expect(withGym().say('remind me at 3 to pack', 'he said: remind me at 4 to go')).toEqual([
    'create [pack] 05 15:00',
    expect.stringContaining('"he said"'),
  ]);
});

it('does not move an older reminder to a time that follows its question', () => {
  const chat = new Chat();
  chat.say('remind me at 3 to pack');
  chat.say('remind me every hour during office hours to stand');
  expect(chat.say('4pm')).toEqual([expect.stringContaining('Without a model')]);
});

it.each([
  ['every day', 'create [stand] 05 11:00 every day from 09:00 to 17:00, every hour'],
  ['on weekdays', 'create [stand] 05 11:00 every weekday from 09:00 to 17:00, every hour'],
  ['today', 'create [stand] 05 11:00 every hour'],
])('asks on which days the hours hold, and takes "%s"', (answer, action) => {
  const chat = new Chat();
  expect(chat.say('remind me every hour from 9 to 5 to stand')).toEqual([
    expect.stringContaining('today, or every day'),
  ]);
  expect(chat.say(answer)).toEqual([action]);
});

it.each([
  ['tonight', '05 21:00'],
  ['Friday', '08 21:00'],
])('asks whether the day that was mentioned is meant, and takes "%s"', (answer, time) => {
  const chat = new Chat();
  expect(chat.say('I fly on Friday, remind me at 9pm to pack')).toEqual([
    expect.stringContaining('which day'),
  ]);
  expect(chat.say(answer)).toEqual([`create [I fly on Friday, pack] ${time}`]);
});

it.each(['李', 'ask 李 about it', 'who is 张三', 'call 欧阳娜娜'])(
  '"%s" leaves the talk English',
  (text) => {
    const chat = new Chat();
    chat.say('remind me at 3 to pack');
    chat.say(text);
    expect(chat.answer?.language).toBe('en');
  },
);
