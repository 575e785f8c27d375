import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

const PEOPLE = [
  ['sam', 'Sam Lee'],
  ['bob', 'Bob'],
  ['zhang', '张三'],
  ['li', '李四', '老李'],
  ['awu', 'Alex Wu'],
  ['akim', 'Alex Kim'],
];

describe.each([false, true])('reminding a colleague (model: %s)', (hasModel) => {
  function office() {
    const colleagues = PEOPLE.map((names) => ({ key: names[0]!, names }));
    return Object.assign(new Chat(), { hasModel, colleagues });
  }

  it.each([
    ['明天十点提醒张三交周报', '[交周报] @zhang 06 10:00'],
    ['周五催一下李四交报告，催到他确认为止', '[交报告] @li 08 09:00 chased'],
    ['麻烦下午三点帮我提醒一下老李开会', '[开会] @li 05 15:00'],
    ['现在提醒张三明天交周报', '[明天交周报] @zhang 05 10:00'],
    ['马上催一下李四交报告', '[交报告] @li 05 10:00'],
    ['下午三点提醒张三马上交周报', '[马上交周报] @zhang 05 15:00'],
    ['提醒张三和李四明天十点开会', '[开会] @zhang 06 10:00', '[开会] @li 06 10:00'],
    ['明天十点提醒 Sam 交周报', '[交周报] @sam 06 10:00'],
    ['remind Sam at 10 tomorrow to send the report', '[send the report] @sam 06 10:00'],
    ['chase @Sam about the invoice on Friday', '[the invoice] @sam 08 09:00'],
    ['At 3pm, remind Alex Wu to call me', '[call me] @awu 05 15:00'],
    ['remind Sam now that we meet at 3', '[we meet at 3] @sam 05 10:00'],
    ['remind Sam to pay now', '[pay] @sam 05 10:00'],
    ['remind Sam at 3pm to leave now', '[leave now] @sam 05 15:00'],
    [
      'remind Sam at 3pm to pay and keep chasing him until he confirms',
      '[pay] @sam 05 15:00 chased',
    ],
    ['remind Sam and Bob at 3pm to vote', '[vote] @sam 05 15:00', '[vote] @bob 05 15:00'],
    [
      'remind Sam at 3pm to pay and remind me at 4pm to check',
      '[pay] @sam 05 15:00',
      '[check] 05 16:00',
    ],
    ['remind me at 3pm to call Sam', '[call Sam] 05 15:00'],
    ['remind me at 3pm to remind Sam to pay', '[remind Sam to pay] 05 15:00'],
    [
      'remind me at 3pm to book a room and remind Sam to come',
      '[book a room and remind Sam to come] 05 15:00',
    ],
    ['下午三点提醒我催张三交周报', '[催张三交周报] 05 15:00'],
  ])('%s', (text, ...created) => {
    const chat = office();
    expect(chat.say(text)).toEqual(created.map((terms) => `create ${terms}`));
    expect(chat.answer?.leftOver).toBeUndefined();
  });

  it.each([
    ['remind Sam to pay', 'When should I remind Sam Lee: "pay"?', '3pm', '[pay] @sam 05 15:00'],
    ['remind Sam to pay', 'When should I remind Sam Lee: "pay"?', 'now', '[pay] @sam 05 10:00'],
    ['提醒张三交周报', '什么时候提醒张三「交周报」？', '马上', '[交周报] @zhang 05 10:00'],
  ])('asks when: %s, %s, %s', (text, question, answer, terms) => {
    const chat = office();
    expect(chat.say(text)).toEqual([question]);
    expect(chat.say(answer)).toEqual([`create ${terms}`]);
  });

  it('does not choose between namesakes', () => {
    expect(office().say('remind Alex at 3pm to pay')).toEqual([
      expect.stringMatching(/More than one person.*Alex Wu.*Alex Kim/),
    ]);
  });

  it.each([
    'remind Zed at 3pm to pay',
    'remind Samantha at 3pm to pay',
    'remind Sam Jones at 3pm to pay',
    'remind Sam and Zed at 3pm to pay',
    '明天十点提醒王五交周报',
    '明天十点提醒张三的老板开会',
  ])('sets nothing for a stranger: %s', (text) => {
    const chat = office();
    expect(chat.say(text)).toEqual(hasModel ? [] : [expect.stringMatching(/who that is|是谁/)]);
    expect(chat.answer?.leftOver ?? false).toBe(hasModel);
  });

  it.each(['did you remind Sam to pay at 3pm?', "don't remind Sam at 3pm", '我已经提醒张三了'])(
    'sends nothing for "%s"',
    (text) => {
      const chat = office();
      chat.say(text);
      expect(chat.reminders).toEqual([]);
      expect(chat.dialogue.questions).toBeUndefined();
    },
  );

  it.each(['cancel the 张三 one', '不用催张三了'])('lists it, and finds it by name: %s', (text) => {
    const chat = office();
    chat.say('明天十点提醒张三交周报', '明天九点提醒我开会');
    expect(chat.say('list my reminders')[0]).toContain('交周报: for 张三');
    expect(chat.say(text)).toEqual(['cancel r1']);
  });

  it.each(['done', 'ok', 'all done', 'I paid'])('is not finished by "%s"', (text) => {
    const chat = office();
    chat.say('remind Sam at 3pm to pay');
    chat.say(text);
    chat.deliver('r1').say(text);
    chat.say({ text, about: ['r1'] });
    expect(chat.reminders).toHaveLength(1);
  });
});
