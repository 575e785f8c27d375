import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

const BEYOND = [expect.stringMatching(/^Without a model|^没有接入模型/)];

function after(...messages: string[]) {
  const chat = new Chat();
  messages.forEach((message) => chat.say(message));
  return chat;
}

describe('just after a reminder is set', () => {
  const justSet = () => after('remind me tomorrow at 3pm to pack');

  it.each([
    ['no, 4', 'move r1 06 16:00'],
    ['not 3, 4pm', 'move r1 06 16:00'],
    ['4pm not 3pm', 'move r1 06 16:00'],
    ['不是三点，是四点', 'move r1 06 16:00'],
    ['change it from 3 to 5', 'move r1 06 17:00'],
    ['actually remind me at 4 instead', 'move r1 06 16:00'],
    ['actually remind me at 4pm to pack instead', 'move r1 06 16:00'],
    ['还是四点提醒我吧', 'move r1 06 16:00'],
    ['晚半小时吧', 'move r1 06 15:30'],
    ['早十分钟', 'move r1 06 14:50'],
    ['move it to 4pm and chase me until I confirm', 'move r1 06 16:00 chased'],
    ['sorry, remind me at 4 to buy milk', 'create [buy milk] 05 16:00'],
    ['also at 5', 'create [pack] 06 17:00'],
    ['and Friday too', 'create [pack] 08 15:00'],
    ['and in the evening too', 'create [pack] 06 18:00'],
    ['and at 5 to leave', 'create [leave] 06 17:00'],
    ['还有五点接孩子', 'create [接孩子] 06 17:00'],
    ['if possible, cancel it', 'cancel r1'],
  ])('%s', (text, action) => expect(justSet().say(text)).toEqual([action]));

  it.each([
    'undo',
    'scratch that',
    '撤销',
    '取消了吗',
    'if it rains, cancel it',
    '如果下雨，就取消',
    'see you tomorrow too',
    'and the meeting is at 5',
  ])('%s changes nothing', (text) => {
    const chat = justSet();
    chat.say(text);
    expect(chat.reminders).toEqual(justSet().reminders);
  });

  it('adds to it for a few minutes only', () => {
    expect(justSet().wait(10).say('also at 5')).toEqual(BEYOND);
  });
});

describe('after a delivery', () => {
  const delivered = () => after('下午三点提醒我给张三打电话').deliver('r1');

  it.each([
    ["ok, I'll do it tomorrow", 'snooze r1 06 09:00'],
    ["he didn't pick up, try again in an hour", 'snooze r1 05 16:00'],
    ["can't now, tomorrow", 'snooze r1 06 09:00'],
    ['没打通，半小时后再提醒我', 'snooze r1 05 15:30'],
    ['好的，我明天再打', 'snooze r1 06 09:00'],
    ['好的，等会儿打', 'snooze r1 05 15:10'],
    ['yep done thanks', 'acknowledge r1'],
    ['张三的电话不用打了', 'cancel r1'],
  ])('%s', (text, action) => expect(delivered().say(text)).toEqual([action]));

  it.each(['忘了给张三打电话了', '我要去给张三打电话了', '张三给我打电话了'])(
    '%s does not finish it',
    (text) => expect(delivered().say(text)).toEqual(BEYOND),
  );
});

describe('a reminder that is ruled out', () => {
  const threeSet = () =>
    new Chat({
      call: ['call Sam', '05 15:00'],
      mail: ['email Sam', '05 16:00'],
      rent: ['交房租', '06 11:00'],
    });

  it.each([
    ['cancel everything, except the call', ['cancel mail', 'cancel rent']],
    ['cancel all. Keep the call', ['cancel mail', 'cancel rent']],
    ['cancel all but keep the call', ['cancel mail', 'cancel rent']],
    ["cancel all of today's except the call", ['cancel mail']],
    ['全部取消，除了房租那个', ['cancel call', 'cancel mail']],
    ['全部删了，房租的留着', ['cancel call', 'cancel mail']],
  ])('%s', (text, actions) => expect(threeSet().say(text)).toEqual(actions));

  it.each(['not the first one', 'not the call', 'the later one'])('%s is an answer', (text) => {
    const chat = threeSet();
    chat.say('cancel the Sam one');
    expect(chat.say(text)).toEqual(['cancel mail']);
  });
});

it.each([
  ['remind me tomorrow or Friday to pay', '3pm', 'Friday', 'create [pay] 08 15:00'],
  ['明天或者后天提醒我交钱', '下午三点', '后天', 'create [交钱] 07 15:00'],
  ['remind me at 2pm or 4pm to pay', 'tomorrow', '4', 'create [pay] 06 16:00'],
])('%s is not settled by %s', (request, evasion, choice, action) => {
  const chat = after(request, evasion);
  expect(chat.reminders).toEqual([]);
  expect(chat.say(choice)).toEqual([action]);
});
