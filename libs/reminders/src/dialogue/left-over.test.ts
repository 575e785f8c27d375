import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

function withModel() {
  const chat = new Chat({
    gym: ['go to the gym', '05 18:00'],
    notes: ['write the release notes', '06 09:00'],
  });
  chat.hasModel = true;
  return chat;
}

describe('beside a model', () => {
  it.each([
    'hello',
    'help',
    'yes',
    'done',
    'never mind',
    'cancel that',
    'how is it going?',
    'cancel the release',
    "don't cancel the release",
    'the migration is done',
    'remind me what we decided about pricing',
    'remind me of the office wifi password',
    'remind me to buy milk when I get home',
    'remind me at 5 to call Sam if he has not replied',
    'remind Zed to pay',
    'list the open incidents',
    'show me the alerts from last night',
    'tell me when the deploy is done',
    'notify me when the deploy is done',
    'pull the churn numbers and ping me at 5',
    'write a reminder email to the late payers',
    'why is the timer service slow',
    'set up an alert for disk usage',
    'remember to use metric units',
    '查一下上周流失的客户，完成后通知我',
    '部署好了提醒我',
    '有结果通知我',
    '提醒我一下我们定价是怎么定的',
    '写一封提醒邮件给客户',
    '取消今晚的发布',
  ])('leaves "%s" alone', (text) => {
    const chat = withModel();
    expect(chat.say(text)).toEqual([]);
    expect(chat.answer?.leftOver).toBe(true);
  });

  it.each(['ok', '好的', 'thanks', '🎉', '...', ''])('spends no call on "%s"', (text) => {
    const chat = withModel();
    chat.say(text);
    expect(chat.answer?.leftOver).toBeUndefined();
  });

  it.each([
    ['hi', 'remind me at 3pm to ask Sam if the build is green'],
    ['can you remind me at 3pm to call Sam and check the order?'],
    ['remind me to call Sam', '3pm'],
    ['set an alarm for 7am'],
    ['what reminders do I have'],
    ['cancel the gym'],
    ['cancel my dentist reminder'],
    ['下午三点提醒我问张三什么时候上线'],
    ['十分钟后通知我开会'],
    ['我有哪些提醒'],
  ])('answers "%s" as it would alone', (...burst) => {
    const [chat, alone] = [withModel(), Object.assign(withModel(), { hasModel: false })];
    expect(chat.say(...burst)).toEqual(alone.say(...burst));
    expect(chat.answer?.leftOver).toBeUndefined();
  });

  it.each([
    'remind me at 3 to call Sam. Also, why did sales drop?',
    'Summarise the incident. Remind me at 3 to call Sam',
    'why did sales drop? cancel the gym reminder',
    '下午三点提醒我开会，另外查一下上周的销量',
    'remind me every day at 8 to run, except when I am travelling',
    'my wife said she would remind me at 6 to buy milk',
    'remind me at 8am tomorrow to take an umbrella if it rains',
    'remind me on Friday to call the bank, unless the refund has arrived',
    '明天早上八点提醒我带伞，如果下雨的话',
    '周五提醒我给银行打电话，除非退款已经到了',
    '九点提醒我交表，十点开会',
    'remind me on Easter to buy eggs',
    'remind me an hour before the board meeting',
  ])('leaves all of "%s" to it', (text) => {
    const chat = withModel();
    expect(chat.say(text)).toEqual([]);
    expect(chat.answer?.leftOver).toBe(true);
  });

  it('does the message that it has read whole, and leaves the other in the burst', () => {
    const chat = withModel();
    expect(chat.say('remind me at 3 to call Sam', 'why did sales drop?')).toEqual([
      'create [call Sam] 05 15:00',
    ]);
    expect(chat.answer?.leftOver).toBe(true);
  });

  it('takes the answer to a delivery', () => {
    const chat = withModel().deliver('gym');
    expect(chat.say('done')).toEqual(['acknowledge gym']);
    expect(chat.answer?.leftOver).toBeUndefined();
  });

  it('does not take "that" for a reminder once the model has spoken', () => {
    const chat = withModel();
    chat.say('remind me at 3 to call Sam');
    chat.say('restart the staging server');
    expect(chat.say('cancel that')).toEqual([]);
  });
});
