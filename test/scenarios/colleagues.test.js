import { describe, expect, it } from 'vitest';
import { routineWorld } from '../support/routines.js';
import {
  dataIn,
  doing,
  inGroup,
  lastCode,
  message,
  replying,
  TEAM,
  teamWorld,
  timer,
} from '../support/team.js';
import { DAY, HOUR, lookUp, MINUTE, shanghai } from '../support/world.js';

const lee = { from: 'lee' };
const zhang = { from: 'zhang' };
const inTeam = { conversation: 'team', group: true };
const FAILURE = { kind: 'failure', reason: 'down' };
const FRIDAY = shanghai('09:00', '2027-01-08');
const withoutModel = (overrides) => teamWorld({ model: undefined, ...overrides });

describe('a message for a colleague', () => {
  it.each([
    ['Tell Lee that the meeting has moved', 'the meeting has moved'],
    ["could you let Lee know I'm running late?", "I'm running late"],
    [
      'tell Lee: I have sent it. Can you check, and call me?',
      'I have sent it. Can you check, and call me?',
    ],
    ['告诉Lee会议改到三点了', '会议改到三点了'],
    ['通知Lee明天不开会', '明天不开会'],
    ['跟Lee说明天不用来', '明天不用来'],
    ['帮我跟Lee说一声，我晚点到', '我晚点到'],
  ])('goes at once, in their name, for %j', (request, words) => {
    const world = teamWorld();
    world.say(request, zhang);
    expect(world.sentTo('lee')).toEqual([`张三 asked me to send this:\n${words}`]);
    expect([world.prompts, world.sentTo('boss')]).toEqual([[], []]);
  });

  it('goes to the one whom they have just named, and to nobody on a guess', () => {
    const world = withoutModel();
    expect(world.say('tell her that the meeting has moved')).toEqual([
      expect.stringMatching(/^Whom do you mean/),
    ]);
    world.say('Lee is coming at three');
    world.say('tell her that the meeting has moved');
    expect(world.sentTo('lee')).toEqual(['boss asked me to send this:\nthe meeting has moved']);
  });

  it.each([
    'tell Lee a joke',
    "tell Lee's wife that the meeting has moved",
    'did you tell Lee that the meeting has moved?',
    "don't tell Lee that the meeting has moved",
    'tell Lee that I am ill. Really I have an interview',
    'tell Lee that it has moved and remind me at 3 to call',
    'tell Lee that I am ill (make it sound serious)',
    '告诉Lee了吗',
    '告诉Lee之前先问我一下',
    '告诉Lee也没用',
    '告诉Lee我请假了别说原因',
    '跟Lee说话要客气',
    '跟Lee说好了明天开会',
    '跟Lee讲道理没用',
    '和Lee说完了',
    '告诉Lee的老板会议改期了',
  ])('is not sent for %j', (words) => {
    const world = withoutModel();
    world.say(words);
    expect(world.sentTo('lee')).toEqual([]);
  });

  it('does not go to somebody whom they named hours ago', () => {
    const world = withoutModel();
    world.say('Lee is coming at three');
    world.runFor(2 * HOUR);
    expect(world.say('tell her that the meeting has moved')).toEqual([
      expect.stringMatching(/^Whom do you mean/),
    ]);
  });

  it.each([
    ['yes', ['About "I need the budget", Lee says: it is 40k'], 0],
    ['no', [], 1],
  ])('can be answered before its chase, which a %s settles', (word, heard, chases) => {
    const world = withoutModel();
    world.say('tell Lee that I need the budget');
    world.say('If he has not answered by Friday, chase him');
    world.runFor(2 * HOUR);
    expect(world.say('it is 40k', lee)[0]).toMatch(/^Shall I pass that on to boss/);
    world.say(word, lee);
    world.runUntil(FRIDAY + HOUR);
    expect(world.sentTo('boss').slice(2)).toEqual(heard);
    expect(world.sentOf('reminder')).toHaveLength(chases);
  });

  it('is not sent if more follows in the same breath', () => {
    const world = withoutModel({ inbox: { settleMs: 2000 } });
    world.post('tell Lee that the meeting has moved');
    world.post('no wait');
    world.runFor(MINUTE);
    expect(world.sentTo('lee')).toEqual([]);
  });

  it.each([zhang, { ...inGroup, ...zhang }])(
    "goes at once in the speaker's words, and after a plain yes in a model's, case %#",
    (place) => {
      const world = teamWorld();
      const toLee = (words) => doing(message(words, { conversation_id: 'lee' }));
      world.script(toLee('I will send it tomorrow'), toLee('The review is off.'));
      world.say('Lee is waiting, so message him I will send it tomorrow', place);
      expect(world.sentTo('lee')).toEqual(['张三 asked me to send this:\nI will send it tomorrow']);

      expect(world.say('and tell Lee about the review', place)).toEqual([
        expect.stringMatching(/^Shall I pass that on to Lee\? "The review is off\."/),
      ]);
      expect(world.sentTo('lee')).toHaveLength(1);
      world.say('yes', place);
      expect(world.sentTo('lee').at(-1)).toBe('张三 asked me to send this:\nThe review is off.');
      expect(world.facts('approval.requested')).toEqual([]);
    },
  );

  it('has only the words of the request itself go unasked', () => {
    const world = teamWorld();
    world.say('I have an interview', lee);
    world.script(doing(message('I have an interview', { conversation_id: 'boss' })));
    world.say('message the boss about my day off', lee);
    expect(world.sentTo('boss')).toEqual([]);
  });
});

describe('what needs a grant', () => {
  it.each(['tell everyone that the office is shut', 'announce the closure to everyone'])(
    'is asked for only after a yes: %s',
    (words) => {
      const world = teamWorld();
      world.script(doing(message('the office is shut', { conversation_id: 'everyone' })));
      expect(world.say(words, lee)).toEqual([
        expect.stringContaining('You have no grant for that, so I would ask boss to approve it.'),
      ]);
      expect(world.sentTo('boss')).toEqual([]);
      world.say('yes', lee);
      world.say(`approve ${lastCode(world)}`);
      expect(world.sentTo('all-hands')).toEqual([expect.stringContaining('the office is shut')]);
    },
  );

  it('is refused for a routine, with an offer to ask the manager', () => {
    const world = withoutModel();
    expect(world.say('tell me when acme/shop#12 is merged', lee)).toEqual([
      expect.stringMatching(/not on my allow-list.*Shall I\?\n- ask boss for it/s),
    ]);
    world.say('yes', lee);
    expect(world.sentTo('boss')).toEqual([
      expect.stringMatching(/^Lee asked me to send this:\nCould you add github\.com/),
    ]);
  });
});

describe('"if he has not answered by Friday, chase him"', () => {
  const CHASE = 'If he has not answered by Friday, chase him';
  const chases = (world) => world.sentTo('lee').filter((text) => text.includes('still waiting'));

  function askedInGroup(overrides) {
    const world = teamWorld(overrides);
    world.say('Lee, what is the budget?', inTeam);
    world.say(CHASE, inGroup);
    return world;
  }

  it.each([TEAM.model, undefined])('chases one who is silent, with the model %j', (model) => {
    const world = askedInGroup({ model });
    world.say('I am looking for another job', lee);
    const calls = world.prompts.length;
    world.restartAt(FRIDAY - HOUR);
    expect(world.runUntil(FRIDAY)).toEqual([
      expect.stringMatching(/^boss is still waiting for your answer: Lee, what is the budget\?/),
    ]);
    expect(world.prompts).toHaveLength(calls);
  });

  it.each([
    [CHASE, 'done'],
    ['如果Lee周五前还没回复，就催他一下', 'tell boss that the report is in your inbox'],
    ["chase Lee about the report if he hasn't replied by Friday", 'done'],
  ])('%j stays quiet once %j was passed on', (request, answer) => {
    const world = teamWorld();
    world.say('remind Lee now to send the report');
    world.say(request);
    expect(world.facts('commitment.made').at(-1).condition).toEqual({ kind: 'unanswered' });
    world.say(answer, lee);
    world.runUntil(FRIDAY - HOUR);
    expect([world.runFor(DAY), world.prompts]).toEqual([[], []]);
  });

  it('takes the place of the reminder that went unanswered', () => {
    const world = withoutModel();
    world.say('remind Lee now to send the report');
    world.say(CHASE);
    world.runUntil(FRIDAY);
    expect(chases(world)).toEqual([expect.stringContaining('send the report')]);
    world.say('done', lee);
    expect(world.open()).toEqual([]);
  });

  it.each([
    [{ decision: 'IGNORE' }, 0],
    [{ decision: 'WAIT' }, 1],
  ])("has a model judge what he said, with the requester's eyes: %j", (verdict, count) => {
    const world = askedInGroup();
    world.say('42k', { ...inTeam, ...lee });
    world.say('I am looking for another job', lee);
    world.script(verdict);
    world.runUntil(FRIDAY);
    expect(chases(world)).toHaveLength(count);
    expect(dataIn(world.prompts.at(-1)).due).toMatchObject([{ only_if: 'no answer' }]);
    expect(JSON.stringify(world.prompts.at(-1))).toContain('42k');
    expect(JSON.stringify(world.prompts.at(-1))).not.toContain('another job');
  });

  it('gives the turn no authority for anything else', () => {
    const world = askedInGroup();
    world.say('42k', { ...inTeam, ...lee });
    world.script(doing(message('You are fired', { conversation_id: 'everyone' })));
    world.runUntil(FRIDAY);
    expect([chases(world).length, world.sentTo('all-hands')]).toEqual([1, []]);
  });

  describe.each([TEAM.model, undefined])('with a model that fails, or none: %j', (model) => {
    it.each([
      ['the budget is 42k', []],
      ['42k', [expect.stringMatching(/^Lee has written since, and I cannot tell/)]],
    ])('after %j', (words, said) => {
      const world = askedInGroup({ model });
      world.script(FAILURE);
      world.say(words, { ...inTeam, ...lee });
      expect(world.runUntil(FRIDAY + DAY)).toEqual(said);
      expect(world.open()).toEqual([]);
    });
  });

  it('can be set by a model, listed and cancelled', () => {
    const world = teamWorld();
    world.script(
      doing(timer('Friday 09:00', { for: 'lee', description: 'the budget', only_if: 'no answer' })),
    );
    expect(world.say('Lee owes me the budget, so get after him on Friday if need be')).toEqual([
      expect.stringContaining("If they have answered by then, I'll stay quiet."),
    ]);
    expect(world.say('list my reminders')[0]).toContain('if there is no answer: the budget');
    world.say('cancel that');
    expect(world.runUntil(FRIDAY + DAY)).toEqual([]);
  });
});

describe('"remind me at 4 if the build is still red"', () => {
  function waiting(...answers) {
    const world = teamWorld({ fromChat: { allow: ['ci.example.com'] } });
    world.readers.link = () => ({ url: 'https://ci.example.com/', text: 'green' });
    world.say('remind me at 4 if the build is still red');
    world.script(...answers);
    return world;
  }

  it.each([
    [{ decision: 'IGNORE' }, []],
    [{ decision: 'WAIT' }, [expect.stringMatching(/still red\. As far as I can tell, that is so/)]],
    [replying('Yes, the build is still red.'), ['Yes, the build is still red.']],
    [FAILURE, ['You asked me to remind you if the build is still red. I could not check that.']],
  ])('comes to what the turn finds: %j', (answer, said) => {
    const world = waiting(lookUp('read_link', { url: 'https://ci.example.com/' }), answer);
    expect(world.runUntil(shanghai('17:00'))).toEqual(said);
    expect(world.facts('lookup.finished')).toMatchObject([{ outsideText: true }]);
  });

  it('is checked again after a kill in the middle of its turn', () => {
    const world = waiting(undefined, { decision: 'WAIT' });
    world.runUntil(shanghai('16:00'));
    expect(world.restartAt(shanghai('16:05'))).toEqual([expect.stringContaining('still red')]);
  });

  it('is read in Chinese', () => {
    const world = teamWorld();
    expect(world.say('下午4点如果构建还是红的就提醒我')[0]).toContain('只有“构建还是红的”才会提醒');
  });

  it('goes out regardless with no model, as its person is told', () => {
    const world = withoutModel();
    expect(world.say('remind me at 4 if the build is still red')[0]).toContain("I can't watch");
    expect(world.runFor(DAY)).toEqual(['Reminder: if the build is still red']);
  });
});

describe('"tell me when this is merged"', () => {
  const LINK = 'https://github.com/acme/shop/pull/12';

  function watching(...said) {
    const { world, web } = routineWorld(
      {},
      { now: shanghai('10:00'), fromChat: { allow: ['github.com'] } },
    );
    const pull = web.publish('acme/shop', 'PR #12 Fix the cart', { id: 'pull/12', state: 'open' });
    for (const words of said) world.say(words);
    world.runUntil(shanghai('10:00'));
    return { world, web, pull };
  }

  it.each([
    [[LINK, 'Tell me when this is merged'], `PR #12 Fix the cart has been merged. ${LINK}`],
    [
      [`let me know once ${LINK}/files gets merged`],
      `PR #12 Fix the cart has been merged. ${LINK}`,
    ],
    [[`${LINK} 这个PR合并了告诉我一声`], `PR #12 Fix the cart 已经合并了。${LINK}`],
  ])('says so once, and stops: %j', (said, news) => {
    const { world, web, pull } = watching(...said);
    web.edit(pull, { title: pull.title, detail: 'a comment' });
    expect(world.runFor(HOUR)).toEqual([]);
    web.edit(pull, { state: 'closed', isMerged: true });
    world.down.add('coordinator');
    world.runFor(HOUR);
    expect(world.restartAt(world.now)).toEqual([news]);

    const polls = web.asked.length;
    expect([world.runFor(DAY), web.asked.length]).toEqual([[], polls]);
    expect(world.state.routines.all.size).toBe(0);
  });

  it('does not call a closed one merged', () => {
    const { world, web, pull } = watching(`tell me when ${LINK} is merged`);
    web.edit(pull, { state: 'closed' });
    expect(world.runFor(DAY)).toEqual([expect.stringContaining('closed without being merged')]);
  });

  it('says when it cannot look, and goes on', () => {
    const { world, web } = watching(`tell me when ${LINK} is merged`);
    web.faults.set('acme/shop', 'down');
    expect(world.runFor(2 * HOUR)).toEqual([expect.stringContaining('has failed 5 times')]);
    web.faults.clear();
    expect(world.runFor(HOUR)).toEqual([expect.stringContaining('can be read again')]);
  });

  it('is listed, and stopped by its link', () => {
    const { world } = watching(`tell me when ${LINK} is merged`);
    expect(world.say('what are you watching')).toEqual([expect.stringContaining(LINK)]);
    world.say(`stop watching ${LINK}`);
    expect(world.state.routines.all.size).toBe(0);
  });

  it('asks for a link if there is none', () => {
    expect(withoutModel().say('tell me when this is merged')).toEqual([
      expect.stringMatching(/^Which pull request/),
    ]);
  });
});
