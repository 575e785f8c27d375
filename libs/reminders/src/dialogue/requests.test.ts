import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

function intentOf(text) {
  const chat = new Chat();
  chat.say(text);
  return chat.answer.intent;
}

describe('a description is the words around the request and its time', () => {
  it.each([
    ['remind me at 3pm to call Sam', '[call Sam] 05 15:00'],
    ['Hi, could you please remind me to call Sam at 3pm? Thanks!', '[call Sam] 05 15:00'],
    ['At 3pm, remind me about the Q1 budget.', '[the Q1 budget] 05 15:00'],
    ['@Ada set a reminder for tomorrow to renew the TLS cert', '[renew the TLS cert] 06 09:00'],
    ['set up a reminder to remind me to stretch in 20 minutes', '[stretch] 05 10:20'],
    ['add a dentist reminder for Friday at 2pm', '[dentist] 08 14:00'],
    ['put buy stamps on my reminder list for 4pm', '[buy stamps] 05 16:00'],
    ['reminder: standup at 11am', '[standup] 05 11:00'],
    ["don't let me forget to lock up at 6pm", '[lock up] 05 18:00'],
    ["don't forget to remind me at 6pm to lock up", '[lock up] 05 18:00'],
    ['tell me at 6pm to go home', '[go home] 05 18:00'],
    ['I have a flight at 6pm, remind me', '[I have a flight] 05 18:00'],
    ['remind me at 5pm to cancel the gym', '[cancel the gym] 05 17:00'],
    ['remind me at 5pm to ring the gym and cancel it', '[ring the gym and cancel it] 05 17:00'],
    ['remind me at 5pm to turn off the alarm', '[turn off the alarm] 05 17:00'],
    ['remind me at 5pm to buy eggs, milk and tea', '[buy eggs, milk and tea] 05 17:00'],
    ['remind me at 5pm to check .env with Dr. Wu', '[check .env with Dr. Wu] 05 17:00'],
    ['remind me at 5pm to 告诉张三会议已经取消了', '[告诉张三会议已经取消了] 05 17:00'],
    ['remind me at 5pm to ask Kim to cover for me', '[ask Kim to cover for me] 05 17:00'],
    [
      'remind me at 5pm to wait until I confirm with Kim',
      '[wait until I confirm with Kim] 05 17:00',
    ],
    ['下午五点提醒我跟张三说谢谢', '[跟张三说谢谢] 05 17:00'],
    ['count down 12 minutes', '[] 05 10:12'],
    ['wake me up at 6:15am', '[] 06 06:15'],
    ['set an alarm for 7am', '[] 06 07:00'],
    ['start a 25 minute timer', '[] 05 10:25'],
    ['下午三点提醒我给张三打电话', '[给张三打电话] 05 15:00'],
    ['Ada，麻烦你明天上午１０：３０提醒我一下交周报，谢谢！', '[交周报] 06 10:30'],
    ['别忘了下午五点提醒我取消订单', '[取消订单] 05 17:00'],
    ['提醒我下午五点把闹钟关掉', '[把闹钟关掉] 05 17:00'],
    ['提醒我下午五点请假', '[请假] 05 17:00'],
    ['下午三点提醒我下单', '[下单] 05 15:00'],
    ['明天下午三点，提醒我开会', '[开会] 06 15:00'],
    ['帮我设一个明天早上八点吃药的提醒', '[吃药] 06 08:00'],
    [
      '下午三点提醒我 review the alarm config for Sam',
      '[review the alarm config for Sam] 05 15:00',
    ],
    ['下午三點提醒我給媽媽打電話', '[給媽媽打電話] 05 15:00'],
    ['定个明早七点的闹钟', '[] 06 07:00'],
    ['二十分钟后叫我', '[] 05 10:20'],
  ])('%s', (text, created) => expect(new Chat().say(text)).toEqual([`create ${created}`]));
});

describe('one message holds several requests', () => {
  it.each([
    ['remind me at 3pm to call Sam and at 5pm to leave', '[call Sam] 05 15:00', '[leave] 05 17:00'],
    ['remind me to call Sam at 3pm and leave at 5pm', '[call Sam] 05 15:00', '[leave] 05 17:00'],
    ['remind me tomorrow at 3pm to pack and at 5pm to go', '[pack] 06 15:00', '[go] 06 17:00'],
    ['remind me at 3pm to pack\nremind me at 5pm to go', '[pack] 05 15:00', '[go] 05 17:00'],
    ['Remind me:\n- 3pm pack\n- 5pm go', '[pack] 05 15:00', '[go] 05 17:00'],
    ['remind me at 3pm and at 5pm to stretch', '[stretch] 05 15:00', '[stretch] 05 17:00'],
    ['下午三点提醒我开会；下午五点提醒我接孩子', '[开会] 05 15:00', '[接孩子] 05 17:00'],
    ['提醒我明天下午三点开会，五点接孩子', '[开会] 06 15:00', '[接孩子] 06 17:00'],
  ])('%j', (text, first, second) =>
    expect(new Chat().say(text)).toEqual([`create ${first}`, `create ${second}`]),
  );
});

describe('repeating and chasing', () => {
  it.each([
    ['remind me every weekday at 9am to triage', '[triage] 06 09:00 every weekday at 09:00'],
    ['remind me at 3pm to file it, chase me until I confirm', '[file it] 05 15:00 chased'],
    [
      'remind me at 3pm to pay rent and nag me every 15 minutes until I confirm',
      '[pay rent] 05 15:00 chased every 15',
    ],
    [
      "remind me to pay rent every 20 minutes until it's done",
      '[pay rent] 05 10:20 chased every 20',
    ],
    [
      'remind me every day at 8pm to take pills. Chase me every 10 min until I confirm.',
      '[take pills] 05 20:00 every day at 20:00 chased every 10',
    ],
    ['下午三点提醒我交周报，催到我确认为止', '[交周报] 05 15:00 chased'],
    ['下午三点提醒我交周报，每10分钟催一次，直到我确认', '[交周报] 05 15:00 chased every 10'],
  ])('%s', (text, created) => expect(new Chat().say(text)).toEqual([`create ${created}`]));
});

describe.each(
  Object.entries({
    create_reminder: [
      'I could use a reminder about the rent',
      'make sure I remember the keys',
      'remind me to check what reminders Sam has',
      'set a reminder to delete the old alarms',
      '能帮我设个闹钟吗',
      '设个提醒问他吃什么',
      '提醒我取消订单',
      '别让我忘了带钥匙',
    ],
    cancel_reminder: [
      'cancel that',
      "I don't need the gym reminder any more",
      'turn my alarm off',
      'stop reminding me about the rent',
      "don't wake me up tomorrow",
      '把我设的闹钟都删了',
      '张三那个事不用催了',
      '明天别提醒我了',
    ],
    list_reminders: [
      'reminders?',
      'did I set an alarm for Friday',
      'what did I tell you to remind me of',
      'remind me what my reminders are',
      '我让你提醒我什么来着',
      '明天有没有闹钟',
      '查一下提醒',
    ],
    move_reminder: ['change my alarm to 8', 'push it back an hour', '把闹钟改到八点', '推迟半小时'],
    snooze_reminder: ['snooze', 'five more minutes', '等会儿再说'],
    acknowledge: ['done', "it's all done", '搞定了'],
    chase: ['chase me until I confirm', '催到我确认为止'],
    greeting: ['good morning', '你好'],
    thanks: ['thanks a lot', '谢谢'],
    help: ['what can you do?', 'how do I set a reminder', '你能做什么'],
    other: [
      'cancel my flight to Oslo',
      'the smoke alarm is beeping',
      'what time is it in Lima',
      'remind Sam to send the report',
      'not done yet',
      '取消订单',
      '提醒张三交周报',
      '还没',
    ],
  }),
)('%s', (intent, texts) => {
  it.each(texts)('%s', (text) => expect(intentOf(text)).toBe(intent));
});

describe('everyday wording', () => {
  it.each([
    ['六点叫我起床', 'create [起床] 06 06:00'],
    ['wake me up at six thirty', 'create [] 06 06:30'],
    ['remind me at 6 to wake the baby', 'create [wake the baby] 05 18:00'],
    ['a two day reminder before my trip on Jan 20', 'create [before my trip on Jan 20] 18 09:00'],
    ['give me a 15 minute warning before the 3pm call', 'create [before the 3pm call] 05 14:45'],
    ['remind me on wendesday at 2 to pay', 'create [pay] 06 14:00'],
    ['remind me at 3;30pm to leave', 'create [leave] 05 15:30'],
    ['ｒｅｍｉｎｄ ｍｅ ａｔ ３ｐｍ ｔｏ ｐａｙ', 'create [ｐａｙ] 05 15:00'],
    ['remind me that the meeting is at 4', 'create [the meeting is at 4] 05 16:00'],
    ['todo: call Sam at 3pm', 'create [call Sam] 05 15:00'],
    ['帮我记一下，周三交报告', 'create [交报告] 06 09:00'],
  ])('%s', (text, action) => expect(new Chat().say(text)).toEqual([action]));

  it('wakes someone from a nap the same afternoon', () => {
    expect(new Chat().wait(180).say('三点叫我起床')).toEqual(['create [起床] 05 15:00']);
  });

  it.each([
    "why didn't you remind me at 9",
    'Sam will remind me tomorrow',
    "my alarm didn't go off this morning",
    '谢谢你提醒我',
    '你怎么没提醒我',
    '他提醒我明天要开会',
    '我的闹钟今天早上没响',
  ])('%s only speaks of reminding', (text) => {
    const chat = new Chat();
    chat.say(text);
    expect(chat.answer?.decision).toBe('REPLY');
  });

  it('says where it stopped reading a long message', () => {
    const text = `${'a'.repeat(2600)}. ${'b'.repeat(2600)}. Remind me at 3pm to pay.`;
    expect(new Chat().say(text).at(-1)).toContain('Send it again from "bbb');
  });
});
