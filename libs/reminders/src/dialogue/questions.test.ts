import { describe, expect, it } from 'vitest';
import { at, Chat, MINUTE } from './chat.fixture.js';

const WHEN_SAM = 'When should I remind you: "call Sam"?';
const NOT_SET = "OK, I won't set that reminder.";
const twoCalls = () => new Chat({ sam: ['call Sam', '05 15:00'], kim: ['call Kim', '05 16:00'] });

describe('a missing time', () => {
  it('is asked for, and the reminder points at the message that asked for it', () => {
    const chat = new Chat();
    chat.say('remind me to call Sam');
    expect(chat.answer).toEqual({
      intent: 'create_reminder',
      decision: 'ASK_HUMAN',
      reason: 'The request is incomplete or unclear',
      actions: [{ type: 'SEND_MESSAGE', content: WHEN_SAM }],
      language: 'en',
      dialogue: {
        focus: [],
        questions: [
          {
            kind: 'when',
            askedAt: '2027-01-05T02:00:00.000Z',
            description: 'call Sam',
            times: [],
            sourceEventId: 'e1',
          },
        ],
      },
    });

    chat.say('3pm');
    expect(chat.answer).toEqual({
      intent: 'create_reminder',
      decision: 'SCHEDULE_FOLLOWUP',
      reason: 'A reminder was set or moved',
      actions: [
        {
          type: 'CREATE_COMMITMENT',
          commitmentId: 'r1',
          description: 'call Sam',
          dueAt: '2027-01-05T07:00:00.000Z',
          sourceEventId: 'e1',
        },
      ],
      language: 'en',
      dialogue: { focus: ['r1'] },
    });
  });

  it.each([
    '3',
    'how about 3pm?',
    'make it 3pm',
    'remind me at 3pm',
    'ok, 3pm please',
    '下午三点吧',
  ])('is supplied by %j', (reply) => {
    const chat = new Chat();
    chat.say('remind me to call Sam');
    expect(chat.say(reply)).toEqual(['create [call Sam] 05 15:00']);
  });

  it.each(['never mind', 'cancel that', 'no'])('is given up on %j', (reply) => {
    const chat = twoCalls();
    chat.say('remind me to pack');
    expect([chat.say(reply), chat.dialogue]).toEqual([[NOT_SET], { focus: [] }]);
  });

  it('is asked for in Chinese, which a bare number does not change', () => {
    const chat = new Chat();
    expect(chat.say('提醒我给 Sam 打电话')).toEqual(['什么时候提醒你「给 Sam 打电话」？']);
    expect(chat.say('3')).toEqual(['create [给 Sam 打电话] 05 15:00']);
    expect(chat.answer.language).toBe('zh');
    chat.say('提醒我买菜');
    expect(chat.say('算了')).toEqual(['好，这个提醒不设了。']);
  });

  it('keeps what was usable of a past time', () => {
    const chat = new Chat();
    expect(chat.say('remind me today at 8am to call Sam')).toEqual([
      `That time has already passed. ${WHEN_SAM}`,
    ]);
    expect(chat.say('tomorrow')).toEqual(['create [call Sam] 06 08:00']);
  });

  it('is not taken from an unrelated sentence', () => {
    const chat = new Chat();
    chat.say('remind me to call Sam');
    expect(chat.say('will it rain tomorrow')).toEqual([
      expect.stringMatching(/^Without a model/),
      WHEN_SAM,
    ]);
  });

  it('stands in for a place', () => {
    expect(new Chat().say('remind me to water the plants when I get home')).toEqual([
      `I can't watch for a place or a condition, only for a time. When should I remind you: "water the plants when I get home"?`,
    ]);
  });
});

describe('open questions', () => {
  it('are asked one at a time', () => {
    const chat = new Chat();
    expect(chat.say('remind me to call Sam', 'remind me to pack')).toEqual([WHEN_SAM]);
    expect(chat.say('3pm')).toEqual([
      'create [call Sam] 05 15:00',
      'When should I remind you: "pack"?',
    ]);
    expect(chat.say('4pm')).toEqual(['create [pack] 05 16:00']);
  });

  it('outlive another request, but not a day', () => {
    const chat = new Chat();
    chat.say('remind me to call Sam', 'remind me to pack');
    expect(chat.say('remind me at 5pm to go')).toEqual(['create [go] 05 17:00']);
    expect(chat.say('3pm')[0]).toBe('create [call Sam] 05 15:00');
    expect(chat.wait(24 * 60).say('4pm')).toEqual([expect.stringMatching(/^Without a model/)]);
    expect(chat.dialogue).toEqual({ focus: [] });
  });

  it('are bounded, and what does not fit is named', () => {
    const chat = new Chat();
    const tasks = ['call Sam', 'pack', 'iron', 'cook', 'shop', 'mow'];
    expect(chat.say(...tasks.map((task) => `remind me to ${task}`))).toEqual([
      'Too many questions are open, so I have let these go. Ask me again: mow.',
      WHEN_SAM,
    ]);
  });
});

describe('two reminders that could be meant', () => {
  const WHICH =
    'Which one should I cancel?\n1. call Sam: today at 15:00\n2. call Kim: today at 16:00';

  it.each([
    ['2', ['cancel kim']],
    ['the second one', ['cancel kim']],
    ['第二个', ['cancel kim']],
    ['the Sam one', ['cancel sam']],
    ['the 4pm one', ['cancel kim']],
    ['cancel the first', ['cancel sam']],
    ['both', ['cancel sam', 'cancel kim']],
    ['1 and 2', ['cancel sam', 'cancel kim']],
    ['第一二个', ['cancel sam', 'cancel kim']],
    ['两个都取消', ['cancel sam', 'cancel kim']],
    ['never mind', ["OK, I've changed nothing."]],
    ['7', [WHICH]],
    ['yes', [WHICH]],
    ['ok', []],
  ])('are told apart by %j', (reply, actions) => {
    const chat = twoCalls();
    expect(chat.say('cancel the call reminder')).toEqual([WHICH]);
    expect(chat.say(reply)).toEqual(actions);
  });

  it('keep the new time meanwhile, as of when it was said', () => {
    const chat = twoCalls();
    chat.say('move the call to in 2 hours');
    expect(chat.wait(30).say('Kim')).toEqual(['move kim 05 12:00']);
  });

  it('ask before acting on a weak match', () => {
    const chat = new Chat({ zhang: ['给张三打电话', '05 15:00'] });
    expect(chat.say('取消给李四打电话的提醒')).toEqual([
      '要取消的是这个吗？\n1. 给张三打电话：今天 15:00',
    ]);
    expect(chat.say('是的')).toEqual(['cancel zhang']);
  });
});

describe('a burst', () => {
  it.each([
    [['remind me', 'to call Sam', 'at 3pm'], ['create [call Sam] 05 15:00']],
    [['at 3pm', 'remind me to call Sam'], ['create [call Sam] 05 15:00']],
    [['remind me at 3pm', 'to call Sam'], ['create [call Sam] 05 15:00']],
    [['remind me tomorrow to call Sam', 'at 3pm'], ['create [call Sam] 06 15:00']],
    [['提醒我', '取消订单', '下午三点'], ['create [取消订单] 05 15:00']],
    [['remind me at 3 to pack', 'actually 4pm'], ['create [pack] 05 16:00']],
    [['remind me at 3 to pack. No, wait, make it 4pm'], ['create [pack] 05 16:00']],
    [['下午三点提醒我开会', '不对，四点'], ['create [开会] 05 16:00']],
    [['remind me at 3 to pack', 'actually 4pm', 'cancel that'], [NOT_SET]],
    [['remind me at 3pm to pack', 'chase me until I confirm'], ['create [pack] 05 15:00 chased']],
    [['hi', 'remind me at 3pm to pack', 'thanks'], ['create [pack] 05 15:00']],
    [['move the Sam one to 5pm', 'no, 6pm'], ['move sam 05 18:00']],
    [['move the Sam one to 5pm', 'cancel it'], ['cancel sam']],
    [['move the Sam one to 5pm', 'chase me until I confirm'], ['move sam 05 17:00 chased']],
  ])('%j nets out', (burst, actions) => expect(twoCalls().say(...burst)).toEqual(actions));

  it('resolves each time against when it was sent', () => {
    const late = { text: 'remind me in 3 minutes to stir', sentAt: at('05 10:00') - 2 * MINUTE };
    expect(new Chat().say(late)).toEqual(['create [stir] 05 10:01']);
  });
});

describe('in a group', () => {
  const inGroup = () => Object.assign(twoCalls(), { group: true });
  const chatter = (text) => ({ text, addressed: false });

  it('chatter answers a question of the same burst, and does nothing else', () => {
    const burst = [
      '@Ada remind me to pack',
      chatter('cancel all'),
      chatter('lunch?'),
      chatter('3pm'),
    ];
    expect(inGroup().say(...burst)).toEqual(['create [pack] 05 15:00']);
  });

  it('chatter does not answer an older question', () => {
    const chat = inGroup();
    expect(chat.say('@Ada remind me to call Sam')).toEqual([
      `${WHEN_SAM} (Mention @Ada in your answer.)`,
    ]);
    expect(chat.say(chatter('3pm'), '@Ada thanks')).toEqual(["You're welcome."]);
  });
});
