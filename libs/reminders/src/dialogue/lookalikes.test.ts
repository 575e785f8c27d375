import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

describe('words that only pass on a reminder', () => {
  it.each([
    '张三提醒我说明天要开会',
    '财务提醒我说周五交发票',
    '老板刚才提醒我下午三点开会',
    '温馨提醒：明天下午三点停电',
    '【友情提醒】周五团建',
    'Friendly reminder: the office closes at 5pm',
  ])('%s sets nothing', (text) => {
    expect(new Chat().say(text)).toEqual([expect.stringMatching(/Without a model|没有接入模型/)]);
  });

  it('still takes 「提醒我说」 as a request after a time', () => {
    expect(new Chat().say('下午三点提醒我说预算的事')).toEqual(['create [说预算的事] 05 15:00']);
  });
});

describe('just after a reminder is set', () => {
  const afterSetting = (text: string) => {
    const chat = new Chat();
    chat.say('remind me at 3pm to call Sam');
    return chat.say(text);
  };

  it.each(['and Bob leaves tomorrow', 'and the sale ends on Friday'])('%s is news', (text) => {
    expect(afterSetting(text)).toEqual([expect.stringContaining('Without a model')]);
  });

  it.each(['提前十分钟提醒我', 'remind me 10 minutes before'])('%s brings it forward', (text) => {
    expect(afterSetting(text)).toEqual(['move r1 05 14:50']);
  });
});

describe('one of two reminders', () => {
  const two = () => new Chat({ call: ['call Sam', '05 15:00'], email: ['email Bob', '05 16:00'] });

  it.each(['cancel the other one', '取消另一个'])('%s is the one not spoken of', (text) => {
    const chat = two();
    chat.say('move the Sam one to 5pm');
    expect(chat.say(text)).toEqual(['cancel email']);
  });

  it('asks which is the other when neither was spoken of', () => {
    expect(two().say('cancel the other one')).toEqual([expect.stringContaining('Which one')]);
  });

  it.each(['the other one', 'no, the other one'])('takes "%s" as an answer', (text) => {
    const chat = two();
    expect(chat.say('cancel the Sam dinner one')).toEqual([expect.stringContaining('Is this')]);
    expect(chat.say(text)).toEqual(['cancel email']);
  });

  it.each([
    'cancel the call but keep the email',
    'cancel the call and keep the email',
    'cancel the call, but not the email',
    '取消Sam那个但保留Bob那个',
  ])('%s', (text) => {
    expect(two().say(text)).toEqual(['cancel call']);
  });
});
