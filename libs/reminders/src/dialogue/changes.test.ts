import { describe, expect, it } from 'vitest';
import { Chat } from './chat.fixture.js';

const busyDay = () =>
  new Chat({
    sam: ['call Sam', '05 15:00'],
    zhang: ['给张三打电话', '05 16:00'],
    rent: ['pay the rent', '06 11:00'],
  });

describe('a named reminder', () => {
  it.each([
    ['cancel the 3pm one', 'cancel sam'],
    ['delete my reminder to call Sam', 'cancel sam'],
    ['cancel rent', 'cancel rent'],
    ['the rent one, cancel it', 'cancel rent'],
    ["cancel tomorrow's reminders", 'cancel rent'],
    ['cancel my next reminder', 'cancel sam'],
    ['张三那个事不用催了', 'cancel zhang'],
    ['张三那个事，不用催了', 'cancel zhang'],
    ['把明天的提醒删掉', 'cancel rent'],
    ['move the 3pm one to 5pm', 'move sam 05 17:00'],
    ['change the reminder to call Sam to 5', 'move sam 05 17:00'],
    ['move the rent reminder to 2pm', 'move rent 06 14:00'],
    ['push the 3pm one back an hour', 'move sam 05 16:00'],
    ['bring the rent reminder forward by 30 minutes', 'move rent 06 10:30'],
    ['把张三的电话改到明天', 'move zhang 06 16:00'],
    ['四点那个提前半小时', 'move zhang 05 15:30'],
    ['I paid the rent', 'acknowledge rent'],
    ['chase me about the rent until I confirm', 'chase rent chased'],
  ])('%s', (text, action) => expect(busyDay().say(text)).toEqual([action]));

  it('that does not exist changes nothing', () => {
    expect(busyDay().say('cancel the dentist reminder')).toEqual([
      "I couldn't find a reminder like that.",
    ]);
  });

  it.each(["don't cancel the rent reminder", '不要取消张三的提醒', 'why did you move my reminder'])(
    'is left alone by %j',
    (text) => {
      const chat = busyDay();
      chat.say(text);
      expect([chat.answer.intent, chat.answer.decision]).toEqual(['other', 'REPLY']);
    },
  );

  it('may be the exception', () => {
    expect(busyDay().say('cancel all except the rent')).toEqual(['cancel sam', 'cancel zhang']);
    expect(busyDay().say('除了张三那个，都取消')).toEqual(['cancel sam', 'cancel rent']);
  });

  it('may be all of them', () => {
    expect(busyDay().say('cancel all')).toEqual(['cancel sam', 'cancel zhang', 'cancel rent']);
  });

  it('loses only that day when one day of a repeat is named', () => {
    const chat = new Chat();
    chat.say('remind me every day at 9am to triage');
    expect(chat.say("cancel tomorrow's reminders")).toEqual(['skip r1 06 09:00']);
  });
});

describe('the reminder just set', () => {
  it.each([
    ['cancel that', ['cancel r1']],
    ['move it to 4pm', ['move r1 05 16:00']],
    ['move it to the evening', ['move r1 05 18:00']],
    ['actually make that the evening', ['move r1 05 18:00']],
    ['actually 4pm', ['move r1 05 16:00']],
    ['push it back an hour', ['move r1 05 15:00']],
    ['make it 30 minutes earlier', ['move r1 05 13:30']],
    ['改到明天', ['move r1 06 14:00']],
    ['make it every day', ['move r1 05 14:00 every day at 14:00']],
    ['snooze', ['move r1 05 14:10']],
    ['keep nagging me every 5 minutes', ['chase r1 chased every 5']],
    ['remind me again at 6pm', ['create [pack] 05 18:00']],
    ['reschedule it', ['When should I move "pack" to?']],
    ['ok', []],
    ['好的', []],
  ])('%s', (text, actions) => {
    const chat = busyDay();
    chat.say('remind me at 2pm to pack');
    expect(chat.wait(1).say(text)).toEqual(actions);
  });
});

describe('a delivered reminder', () => {
  const delivered = () => {
    const chat = busyDay();
    chat.say('remind me on Friday to pack');
    return chat.deliver('sam').wait(1);
  };

  it.each([
    ...[
      'done',
      'ok',
      'thanks',
      'I called Sam',
      'done, that was easy',
      '好的',
      '收到',
      '搞定了',
    ].map((text) => [text, 'acknowledge sam']),
    ['snooze', 'snooze sam 05 15:11'],
    ['snooze 20', 'snooze sam 05 15:21'],
    ['snooze 10 min', 'snooze sam 05 15:11'],
    ['snooze until 5pm', 'snooze sam 05 17:00'],
    ['remind me later', 'snooze sam 05 15:11'],
    ['remind me again in an hour', 'snooze sam 05 16:01'],
    ['remind me in an hour', 'snooze sam 05 16:01'],
    ['过十分钟再提醒我', 'snooze sam 05 15:11'],
    ['好的，半小时后再提醒我', 'snooze sam 05 15:31'],
    ['晚点提醒我', 'snooze sam 05 15:11'],
    ['明天再说', 'snooze sam 06 09:00'],
    ['not yet, ask me again in 5 minutes', 'snooze sam 05 15:06'],
    ['cancel that', 'cancel sam'],
    ['不用催了', 'cancel sam'],
    ['remind me in an hour to eat', 'create [eat] 05 16:01'],
  ])('%s', (text, action) => expect(delivered().say(text)).toEqual([action]));

  it.each([
    'not done yet',
    "I haven't called Sam",
    "I called Sam but he didn't answer",
    'done?',
    '还没',
    '还没搞定',
  ])('stays open after %j', (text) => {
    const chat = delivered();
    chat.say(text);
    expect(chat.answer.actions.map(({ type }) => type)).toEqual(['SEND_MESSAGE']);
  });

  it.each(['已经给张三打过电话了', '电话打了', '打过了'])(
    'is finished by the report %s',
    (text) => {
      expect(busyDay().deliver('zhang').say(text)).toEqual(['acknowledge zhang']);
    },
  );

  it('is snoozed when that follows an "ok"', () => {
    expect(delivered().say('ok', 'remind me again in an hour')).toEqual(['snooze sam 05 16:01']);
  });

  it('is still "that" after small talk', () => {
    const chat = delivered();
    chat.say('hello');
    expect(chat.wait(1).say('cancel that')).toEqual(['cancel sam']);
  });

  it('yields "that" and "ok" to a later turn, but not "done"', () => {
    const chat = delivered();
    chat.say('remind me at 8pm to cook');
    expect(chat.wait(1).say('ok')).toEqual([]);
    expect(chat.answer.decision).toBe('IGNORE');
    expect(chat.say('move it to 9pm')).toEqual(['move r2 05 21:00']);
    expect(chat.say('done')).toEqual(['acknowledge sam']);
  });

  it('yields to a later delivery, and both yield to a reply', () => {
    expect(delivered().deliver('zhang').say('done')).toEqual(['acknowledge zhang']);
    const reply = { text: 'done', about: ['sam'] };
    expect(delivered().deliver('zhang').say(reply)).toEqual(['acknowledge sam']);
  });

  it('is not finished by a second "done" that was meant for another', () => {
    const chat = delivered().deliver('zhang').wait(1);
    chat.say('done');
    expect(chat.say('done')).toEqual([
      'Is this the one to mark as done?\n1. call Sam: today at 15:00, waiting for you',
    ]);
  });

  describe('that was asked for twice', () => {
    const twice = (second = '05 15:00') =>
      new Chat({ a: ['call Sam', '05 15:00'], b: ['call Sam', second] }).deliver('a').deliver('b');

    it.each(['done', '好了', 'I called Sam', 'mark the Sam one as done'])(
      'is finished as one by "%s"',
      (text) => expect(twice().say(text)).toEqual(['acknowledge a', 'acknowledge b']),
    );

    it('is not cancelled as one, since the person may want to be rid of the copy', () => {
      expect(twice().say('cancel the Sam one')).toEqual([expect.stringContaining('Which one')]);
    });

    it('is asked about if its times differ', () => {
      expect(twice('05 16:00').say('I called Sam')).toEqual([expect.stringContaining('Which one')]);
    });
  });

  it('keeps its schedule when it repeats', () => {
    const chat = new Chat();
    chat.say('remind me every day at 11am to triage');
    expect(chat.deliver('r1').wait(1).say('push it back an hour')).toEqual(['snooze r1 05 12:01']);
  });
});

describe('a list', () => {
  it('is numbered, soonest first, and its numbers stay put', () => {
    const chat = busyDay();
    expect(chat.say('what are my reminders?')).toEqual([
      'Your reminders:\n1. call Sam: today at 15:00\n2. 给张三打电话: today at 16:00\n3. pay the rent: tomorrow at 11:00',
    ]);
    expect(chat.say('cancel 1')).toEqual(['cancel sam']);
    expect(chat.say('cancel 2 and move 3 to 5pm')).toEqual(['cancel zhang', 'move rent 06 17:00']);
    expect(chat.say('cancel 1')).toEqual(["I couldn't find a reminder like that."]);
  });

  it.each([
    ['what reminders do I have tomorrow', 'These match:\n1. pay the rent: tomorrow at 11:00'],
    ['any reminders about Sam?', 'These match:\n1. call Sam: today at 15:00'],
    ['有没有关于张三的提醒', '符合的提醒：\n1. 给张三打电话：今天 16:00'],
  ])('is filtered by %j', (text, list) => expect(busyDay().say(text)).toEqual([list]));

  it('is cut with a count, as is a long description, between characters', () => {
    const many = Array.from({ length: 25 }, (_, index) => [
      `r${index}`,
      [`a${'🎉'.repeat(50)}`, '05 15:00'],
    ]);
    const lines = new Chat(Object.fromEntries(many)).say('list')[0].split('\n');
    expect(lines.slice(-2)).toEqual([
      `20. a${'🎉'.repeat(39)}… (+11): today at 15:00`,
      '…and 5 more.',
    ]);
  });
});
