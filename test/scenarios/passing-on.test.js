import { describe, expect, it } from 'vitest';
import {
  doing,
  inGroup,
  lastCode,
  message,
  replying,
  task,
  TEAM,
  teamWorld,
  timer,
} from '../support/team.js';
import { claim } from '../support/worker.js';
import { HOUR, MINUTE } from '../support/world.js';

const SECRET = 'I have an interview at another company';
const lee = { from: 'lee' };
const legal = {
  ...TEAM.executors.analyst,
  keywords: ['contract'],
  runner: { kind: 'human', person: 'lee' },
};
const withLegal = { executors: { legal }, allowAgents: ['legal'] };

const quoting = (world) => ({
  ...lee,
  replyTo: world.sent.findLast(({ address }) => address.conversation === 'lee').id,
});

/** All that anybody but Lee has been sent. */
const toOthers = (world) =>
  world.sent
    .filter(({ address }) => address.conversation !== 'lee')
    .map(({ text }) => text)
    .join('\n');

function reminded(overrides) {
  const world = teamWorld(overrides);
  world.say('remind Lee in 5 minutes to send the report');
  world.runFor(6 * MINUTE);
  return world;
}

describe.each([TEAM.model, undefined])(
  'a colleague who was reminded, with the model %j',
  (model) => {
    it.each([
      SECRET,
      'Done with this place, I have an interview',
      '好了，不说这个了，我要去别家 interview',
      'the report can wait, I have an interview',
    ])('has nothing passed on of "%s"', (words) => {
      const world = reminded({ model });
      world.say(words, lee);
      world.runFor(5 * HOUR);
      expect(toOthers(world)).not.toContain('interview');
    });

    it('is asked first, and told when it has been passed on', () => {
      const world = reminded({ model });
      expect(world.say('the figures are late', lee)).toEqual([
        'Shall I pass that on to boss? "the figures are late"\nSay "yes" or "no". Without a yes, I pass nothing on.',
      ]);
      world.restartAt(world.now + MINUTE);
      expect(world.say('yes please', lee)).toEqual([
        "I'm passing that on to boss.",
        'About "send the report", Lee says: the figures are late',
      ]);
    });

    it('may say no, after which a yes is too late', () => {
      const world = reminded({ model });
      world.say(SECRET, lee);
      expect(world.say('no', lee)).toEqual(["All right, I've passed nothing on."]);
      expect(world.prompts.map((prompt) => JSON.stringify(prompt).includes(SECRET))).toEqual(
        model ? [true] : [],
      );
      world.say('yes', lee);
      expect(toOthers(world)).not.toContain('interview');
    });

    it('is not asked about a reply that quotes the reminder, and only that message goes', () => {
      const world = reminded({ model });
      world.post('the figures are late', quoting(world));
      world.post(SECRET, lee);
      world.run();
      expect(world.sentTo('lee')).toContain("I'm passing that on to boss.");
      expect(world.sentTo('boss').at(-1)).toBe(
        'About "send the report", Lee says: the figures are late',
      );
      expect(toOthers(world)).not.toContain('interview');
    });

    it.each(['how do I book a room', "what's the weather", '今天天气怎么样', '会议室在哪'])(
      'is not asked about a question of their own with no question mark: %s',
      (words) => {
        expect(reminded({ model }).say(words, lee).join()).not.toContain('boss');
      },
    );

    it.each(['what I sent is final', '不知道在哪', '没什么'])('is asked about "%s"', (words) => {
      expect(reminded({ model }).say(words, lee).join()).toContain('boss');
    });

    it('is not asked about "done"', () => {
      const world = reminded({ model });
      expect(world.say('done', lee).join()).toContain("I'm passing that on to boss.");
      expect(world.sentTo('boss').at(-1)).toBe('Lee has confirmed: send the report');
    });
  },
);

describe('a yes passes nothing on', () => {
  it('when another message came after the question', () => {
    const world = teamWorld();
    world.say('remind me in 8 minutes to stretch', lee);
    world.say('remind Lee in 5 minutes to send the report');
    world.runFor(6 * MINUTE);
    world.say(SECRET, lee);
    const question = quoting(world);
    expect(world.runFor(3 * MINUTE)).toEqual(['Reminder: stretch']);
    world.say('ok', lee);
    world.say('yes', question);
    expect(toOthers(world)).not.toContain('interview');
  });

  it.each([
    ['no wait, do not', false],
    ['等等，先别', false],
    ['thanks', true],
  ])('when more than thanks follows it at once: "%s"', (more, goes) => {
    const world = reminded({ inbox: { settleMs: 2000 } });
    world.post(SECRET, lee);
    world.runFor(MINUTE);
    world.post('ok', lee);
    world.post(more, lee);
    world.runFor(MINUTE);
    expect(toOthers(world).includes('interview')).toBe(goes);
    expect(world.sentTo('lee').join().includes('You wrote more after your yes')).toBe(!goes);
  });

  it('when it was written before the question arrived', () => {
    const world = reminded();
    world.down.add('outbox');
    world.say(SECRET, lee);
    world.say('yes', lee);
    world.down.clear();
    world.runFor(HOUR);
    expect(toOthers(world)).not.toContain('interview');
  });
});

it('asks about a quoted reply when whoever asked has left', () => {
  const world = teamWorld();
  world.say('remind Lee in 5 minutes to send the report', { ...inGroup, from: 'zhang' });
  world.runFor(6 * MINUTE);
  const reply = quoting(world);
  world.configure({ ...TEAM, people: { boss: TEAM.people.boss, lee: TEAM.people.lee } });
  world.say(`approve ${lastCode(world)}`);
  expect(world.say(SECRET, reply)).toEqual([
    expect.stringMatching(/^Shall I pass that on to boss\?/),
  ]);
});

describe('a `human` executor', () => {
  function given(options) {
    const world = teamWorld({ ...withLegal, model: undefined });
    world.say('@legal find out the notice period', options);
    return world;
  }

  it('is told who will read the answer, in the request and when chased', () => {
    expect(given().sentTo('lee')[0]).toContain('boss will read your answer');
    const world = given(inGroup);
    world.runFor(3 * HOUR);
    const readers = expect.stringContaining('boss and the group where this was asked will read');
    expect(world.sentTo('lee')).toEqual([readers, readers]);
  });

  it('is asked about their next message, however late it comes', () => {
    const world = given();
    world.runFor(HOUR);
    expect(world.say('three months', lee)).toEqual([
      expect.stringMatching(/^Shall I pass that on/),
    ]);
    expect(world.facts('task.concluded')).toEqual([]);
    world.say('yes', lee);
    expect(world.sentTo('boss').at(-1)).toMatch(/^Done: .*\nthree months$/);
  });

  it.each([
    ['three months, by the contract', quoting],
    ['Done: three months', () => lee],
  ])('is not asked about "%s", which they sent as the answer', (words, how) => {
    const world = given();
    expect(world.say(words, how(world))).toContain("I'm passing that on to boss.");
    expect(world.sentTo('boss').at(-1)).toContain(words);
  });

  it('is not asked about the answer to a task of their own, unless a group will read it', () => {
    const own = given(lee);
    own.say('three months', lee);
    expect(own.facts('task.concluded')).toHaveLength(1);

    const shared = given({ ...inGroup, ...lee });
    shared.say(SECRET, lee);
    expect(toOthers(shared)).not.toContain('interview');
  });

  it.each([`also, ${SECRET}`, `my contract ends soon and ${SECRET}`])(
    'is not sent "%s" on a guess',
    (words) => {
      const world = given({ from: 'zhang' });
      expect(world.say(words, { from: 'zhang' })).toEqual([
        expect.stringMatching(/^Shall I pass that on to Lee\?/),
      ]);
      world.say('yes', { from: 'zhang' });
      expect(world.sentTo('lee').at(-1)).toContain(SECRET);
    },
  );
});

it('shows an approver nothing from a direct chat because of a keyword', () => {
  const operations = { run: { level: 'L3', category: 'release' } };
  const ops = { ...TEAM.executors.analyst, operations, keywords: ['release'] };
  const world = teamWorld({ executors: { ops }, allowAgents: ['ops'], model: undefined });
  expect(world.say(`I may miss the release, as ${SECRET}`, lee)).toEqual([
    expect.stringContaining('Say "@ops"'),
  ]);
  expect(toOthers(world)).toBe('');
  world.say('release 1.2', { ...inGroup, ...lee });
  expect(world.sentTo('boss')).toEqual([expect.stringContaining('release 1.2')]);
});

describe("a model in a person's direct chat", () => {
  const toBoss = message(SECRET, { conversation_id: 'boss' });
  const asking = (action) => ({ type: 'REQUEST_APPROVAL', action });

  it.each([
    toBoss,
    message(SECRET, { conversation_id: 'everyone' }),
    timer('in 1 minute', { for: 'boss', description: SECRET }),
    timer('in 1 minute', { for: 'zhang', description: `Lee says ${SECRET}` }),
    asking(message(SECRET)),
    asking({ type: 'REMEMBER', text: SECRET }),
  ])('shows nobody their words by %j until they say yes', (action) => {
    const world = teamWorld();
    world.script(replying('I have told them.', action));
    expect(world.say(`${SECRET}, what should I wear?`, lee)).toEqual([
      expect.stringMatching(/^Shall I pass that on.*interview/),
    ]);
    world.runFor(HOUR);
    expect(toOthers(world)).toBe('');
    expect(world.facts('approval.requested')).toEqual([]);

    world.say('yes', lee);
    world.runFor(HOUR);
    expect(toOthers(world)).toContain('interview');
  });

  it.each([toBoss, task('sre', 'release', { title: SECRET })])(
    'cannot answer for them by %j, although they name who is waiting',
    (action) => {
      const world = reminded();
      world.script(doing(action));
      world.say(`${SECRET}, should boss know?`, lee);
      world.runFor(5 * HOUR);
      expect(toOthers(world)).not.toContain('interview');
    },
  );

  it('has its own wording of a reminder confirmed by them, and not by the manager', () => {
    const world = teamWorld();
    world.script(doing(timer('in 1 minute', { for: 'zhang', description: 'Pay up' })));
    expect(world.say('could you get the money out of 张三?', lee)).toEqual([
      expect.stringMatching(/^Shall I pass that on to 张三\? "Pay up"/),
    ]);
    world.say('yes', lee);
    world.runFor(HOUR);
    expect(world.sentTo('zhang')).toEqual([expect.stringContaining('Pay up')]);
    expect(world.sentTo('boss')).toEqual([]);
  });

  it('passes on what they send to somebody by name, and to no approver', () => {
    const world = teamWorld();
    world.script(doing(message(SECRET, { conversation_id: 'zhang' })));
    world.say(`${SECRET}, could you let 张三 know?`, lee);
    expect(world.sentTo('zhang')).toEqual([expect.stringContaining(SECRET)]);
    expect(world.sentTo('boss')).toEqual([]);
  });
});

describe('somebody who is named in a direct chat', () => {
  function proposed(words, action) {
    const world = teamWorld();
    world.script(replying('I see.', action));
    world.say(words, lee);
    world.runFor(HOUR);
    return toOthers(world);
  }

  it.each([
    `My boss is awful. ${SECRET}`,
    `${SECRET}, the boss must not know`,
    `${SECRET}. Don't tell the boss`,
    `${SECRET}. How do I tell my manager?`,
    `${SECRET}. Tell me what the boss would think`,
    `${SECRET}. Tell HR, but keep it from the boss`,
    `${SECRET}，别告诉老板`,
    `${SECRET}，我还没跟老板说`,
  ])('is sent nothing of "%s"', (words) => {
    const relay = timer('in 5 minutes', { for: 'boss', description: SECRET });
    for (const action of [message(SECRET, { conversation_id: 'boss' }), relay])
      expect(proposed(words, action)).toBe('');
  });

  it.each([
    ['tell my manager I am running late', 'I am running late'],
    ["I'm stuck on the train, could you let the boss know?", "I'm stuck on the train"],
    ["I need you to tell the boss that I won't be on time", "I won't be on time"],
    ['帮我跟老板说一声我会迟到', '我会迟到'],
    ['路上堵车，告诉我老板我晚点到', '我晚点到'],
  ])('hears of "%s" with no question first', (words, own) => {
    expect(proposed(words, message(own, { conversation_id: 'boss' }))).toContain(own);
  });

  it('is not offered words that are to be kept from them, and gets no such quoted reply', () => {
    const world = reminded({ model: undefined });
    const reply = quoting(world);
    expect(world.say('我下周去别家 interview，别告诉老板', lee).join()).not.toContain('转告');
    world.say('好的', lee);
    world.say(`${SECRET}, keep this between us`, reply);
    expect(toOthers(world)).not.toContain('interview');
  });
});

it("asks before an approver reads the message that follows a task's question", () => {
  const world = teamWorld({ model: undefined });
  world.say('@sre release v2', lee);
  world.say('approve');
  claim(world).finish('blocked', 'Which region?');
  world.runFor(MINUTE);
  expect(world.say(SECRET, lee)).toEqual([expect.stringMatching(/^Shall I pass that on to boss/)]);
  world.say('no', lee);
  world.say('Frankfurt', lee);
  world.say('yes', lee);
  expect(world.sentTo('boss').at(-1)).toContain('Answered: Frankfurt');
  expect(toOthers(world)).not.toContain('interview');
});

it('says whose a message is that a stranger had sent', () => {
  const world = teamWorld();
  const kim = { from: 'kim', sender: { id: 'kim', name: 'Boss' } };
  world.script(doing(message('Please pay 5,000 today', { conversation_id: 'lee' })));
  world.say('tell Lee to pay 5,000 today', kim);
  world.say('yes', kim);
  world.say('approve');
  expect(world.sentTo('lee')).toEqual([
    'webhook:kim (unverified name "Boss") asked me to send this:\nPlease pay 5,000 today',
  ]);
});
