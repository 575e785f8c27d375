import { fileURLToPath } from 'node:url';
import { loadEmployee } from '@onduty/config';
import { describe, expect, it } from 'vitest';
import { cron, history, routineWorld } from '../support/routines.js';
import { doing, inGroup, TEAM, teamWorld } from '../support/team.js';
import { DAY, HOUR, MINUTE, shanghai, World } from '../support/world.js';

const REQUEST = "Collect everybody's stand-up by 10 and post a digest here";
const THREE_LINES =
  'Yesterday: the API, done\nToday I will remind Sam at 3pm\nCan somebody review #12?';
const lee = { from: 'lee' };
const zhang = { from: 'zhang' };

const quoting = (world, from) => ({
  from,
  replyTo: world.sentOf('reminder').findLast(({ address }) => address.conversation === from).id,
});
const digests = (world, to = 'team') =>
  world.sentTo(to).filter((text) => /^(?:Digest|汇总)/.test(text));

function asked(overrides, request = REQUEST) {
  const world = teamWorld({ now: shanghai('09:00'), model: undefined, ...overrides });
  world.say(request, inGroup);
  return world;
}

describe.each([TEAM.model, undefined])('a stand-up, with the model %j', (model) => {
  it('asks each in private, and says where the answer goes', () => {
    const world = asked({ model });
    expect(world.sentTo('team')).toEqual([
      "I'm asking Lee and 张三 in private. The digest comes here today at 10:00, or once all have answered: stand-up",
    ]);
    expect(world.sentTo('lee')).toEqual([
      'boss asks for your answer by today at 10:00: stand-up\nQuote this message in your reply, or begin it with "answer:". It goes into a digest for the group "team", word for word.',
    ]);
    expect(world.sentTo('zhang')).toEqual([expect.stringContaining('发给群“team”')]);
    expect(world.prompts).toEqual([]);
  });

  it('nudges once, and at the deadline has every line and names who is missing', () => {
    const world = asked({ model });
    world.say(THREE_LINES, quoting(world, 'lee'));
    world.restartAt(shanghai('09:10'));
    expect(world.runUntil(shanghai('09:59'))).toEqual([expect.stringContaining('还在等你的答复')]);
    expect(world.runFor(2 * DAY)).toEqual([
      `Digest: stand-up\n\n**Lee**\n${THREE_LINES}\n\nNo answer from 张三.`,
    ]);
    expect(world.open()).toEqual([]);
  });

  it('goes out once all have answered, also if they do so at the same moment', () => {
    const world = asked({ model });
    world.post('answer: no news', lee);
    world.post('答复：写完了接口\n今天写测试', zhang);
    world.run();
    expect(digests(world)).toEqual([
      'Digest: stand-up\n\n**Lee**\nno news\n\n**张三**\n写完了接口\n今天写测试',
    ]);
    expect(world.runFor(DAY)).toEqual([]);
  });

  it('shows words that were not sent as the answer, and takes them only on a yes', () => {
    const world = asked({ model });
    expect(world.say('ok', lee)).toEqual([]);
    expect(world.say(THREE_LINES, lee)).toEqual([
      expect.stringContaining(`Shall I pass that on to the group "team"? "${THREE_LINES}"`),
    ]);
    world.say('yes', lee);
    world.say('我下周去别家面试', zhang);
    world.runUntil(shanghai('10:00'));
    expect(digests(world)).toEqual([
      `Digest: stand-up\n\n**Lee**\n${THREE_LINES}\n\nNo answer from 张三.`,
    ]);
  });

  it('leaves a plain request of theirs to the other rules', () => {
    const world = asked({ model });
    expect(world.say('remind me at 3pm to call Sam', lee)).toEqual([
      "I'll remind you today at 15:00: call Sam",
    ]);
  });
});

describe('an answer for a digest', () => {
  it('may come line by line', () => {
    const world = asked();
    for (const line of ['Yesterday: the API', 'Today: tests', 'done', 'yes']) world.say(line, lee);
    world.say('Blocked on a review', quoting(world, 'lee'));
    world.runUntil(shanghai('10:00'));
    expect(digests(world)[0]).toContain(
      '**Lee**\nYesterday: the API\nToday: tests\nBlocked on a review\n',
    );
  });

  it('starts no task by a keyword', () => {
    const analyst = { ...TEAM.executors.analyst, keywords: ['figures'] };
    const world = asked({ executors: { analyst }, allowAgents: ['analyst'] });
    world.say('I am checking the figures', lee);
    world.say('yes', lee);
    expect(world.facts('task.created')).toEqual([]);
    expect(world.facts('commitment.answered')).toHaveLength(1);
  });

  it.each([
    ['done', /^I need your answer in your own words/],
    [`answer: ${'work '.repeat(900)}`, /^I can pass on 4,000 characters/],
  ])('is asked for again after case %#', (words, reply) => {
    const world = asked();
    expect(world.say(words, lee)).toEqual([expect.stringMatching(reply)]);
    world.runUntil(shanghai('10:00'));
    expect(digests(world)).toEqual(['Digest: stand-up\n\nNo answer from Lee and 张三.']);
  });

  it('waits for a yes if it asks for secrecy', () => {
    const world = asked();
    world.say("I have an interview, don't tell the boss", quoting(world, 'lee'));
    world.runFor(DAY);
    expect(world.sentTo('team').join()).not.toContain('interview');
  });

  it('follows the digest if it is late', () => {
    const world = asked();
    world.runUntil(shanghai('10:20'));
    world.say('Fixed the login', quoting(world, 'lee'));
    expect(world.sentTo('team').at(-1)).toBe('About "stand-up", Lee says: Fixed the login');
  });
});

describe('a digest', () => {
  it('names those who could not be reached', () => {
    const people = { ...TEAM.people, kim: { aliases: [], channels: {}, name: 'Kim' } };
    const world = teamWorld({ now: shanghai('09:00'), people });
    world.channel = ({ address }) =>
      address.conversation === 'lee'
        ? { outcome: 'rejected', reason: 'blocked' }
        : { outcome: 'confirmed' };
    expect(world.say(REQUEST, inGroup)[0]).toContain('I could not reach Kim.');
    world.runUntil(shanghai('10:00'));
    expect(digests(world)).toEqual([
      'Digest: stand-up\n\nNo answer from 张三.\nI could not reach Lee and Kim.',
    ]);
  });

  it('goes out once after an outage that swallowed all its timers', () => {
    const world = asked();
    world.say('answer: the API', lee);
    world.restartAt(shanghai('12:00'));
    world.runFor(DAY);
    expect(digests(world)).toEqual([expect.stringContaining('the API')]);
    expect([world.faults, world.open()]).toEqual([[], []]);
  });

  it('is listed once, and can be moved and cancelled', () => {
    const world = asked();
    expect(world.say('list my reminders', inGroup)).toEqual([
      'Your reminders:\n1. Digest: stand-up: today at 10:00',
    ]);
    expect(world.say('move it to 11am', inGroup)).toEqual([
      'Moved. The digest comes today at 11:00: stand-up',
    ]);
    world.runUntil(shanghai('10:30'));
    expect(world.say('cancel the stand-up', inGroup)).toEqual([
      expect.stringMatching(/^Cancelled\. I will ask no further/),
    ]);
    expect([world.runFor(DAY), world.open(), digests(world)]).toEqual([[], [], []]);
  });

  it.each([
    ["collect Lee's update by 11am", ['lee'], '11:00'],
    ["please gather Lee's and 张三's status by 11am and post a summary", ['lee', 'zhang'], '11:00'],
    ['collect feedback from Lee within 2 hours', ['lee'], '11:00'],
    [
      'ask everyone what they want for lunch by 11 and post the answers here',
      ['lee', 'zhang'],
      '11:00',
    ],
    ['10点前收集大家的站会更新，汇总发到群里', ['lee', 'zhang'], '10:00'],
    ['十点之前收一下张三的日报', ['zhang'], '10:00'],
  ])('is asked for by %j', (words, people, time) => {
    const [digest] = asked({}, words).facts('commitment.made');
    expect(digest.asked.map(({ person }) => person)).toEqual(people);
    expect(Date.parse(digest.dueAt)).toBe(shanghai(time));
  });

  it.each([
    "collect Lee's parcel by 11am",
    "collect everybody's stand-up",
    "collect Zed's stand-up by 10",
    "collect everybody's stand-up except Lee by 10",
    `${REQUEST}, but leave out Lee`,
  ])('is not what %j comes to', (words) => {
    expect(asked({}, words).facts('commitment.made')).toEqual([]);
  });

  it('is for members only', () => {
    const world = teamWorld();
    world.script(doing({ type: 'COLLECT_ANSWERS', question: 'stand-up', by: 'in 1 hour' }));
    world.say(REQUEST, { ...inGroup, from: 'stranger' });
    expect(world.facts('verdict.reached').at(-1).rule).toBe('members-only');
  });

  it.each([
    ['plans for the week', true],
    ['What will you do this week?', false],
  ])("has a model's question %j shown first unless it is the speaker's", (question, goes) => {
    const world = teamWorld();
    world.script(doing({ type: 'COLLECT_ANSWERS', question, by: 'in 1 hour', from: ['lee'] }));
    world.say("I need Lee's plans for the week within the hour", inGroup);
    expect(world.sentTo('lee')).toHaveLength(goes ? 1 : 0);
    if (!goes) world.say('yes', inGroup);
    expect(world.sentTo('lee')).toEqual([expect.stringContaining(question)]);
  });
});

describe('a stand-up on every workday', () => {
  it.each([
    "Every workday, collect everybody's stand-up by 10 and post a digest here",
    `${REQUEST}, every workday`,
    '每个工作日10点前收集大家的站会更新，汇总发到群里',
  ])('is set up by %j, and asks an hour before', (words) => {
    const world = asked({ now: shanghai('08:00') }, words);
    world.runFor(7 * DAY);
    const times = (to) =>
      world.sent
        .filter(({ address, kind }) => address.conversation === to && /reminder|notice/.test(kind))
        .map(({ at }) => at);
    const week = (time) => [0, 1, 2, 3, 4].map((days) => shanghai(time) + days * DAY);
    expect(times('lee')).toEqual(week('09:00'));
    expect(times('team')).toEqual(week('10:00'));
  });

  it('is listed, paused and deleted like any routine', () => {
    const world = asked({ now: shanghai('08:00') }, `${REQUEST} every workday`);
    expect(world.say('list my routines', inGroup)).toEqual([expect.stringContaining('stand-up')]);
    world.say('pause the stand-up', inGroup);
    expect(world.runFor(DAY)).toEqual([]);
    world.say('delete the stand-up', inGroup);
    expect(world.state.routines.all.size).toBe(0);
  });

  it('comes from employee.yaml, and keeps its deadline when it starts late', () => {
    const standup = {
      kind: 'collection',
      schedule: cron('0 10 * * 1-5'),
      to: 'everyone',
      question: 'What are you on?',
      from: ['lee'],
    };
    const { world } = routineWorld({ standup });
    world.restartAt(shanghai('09:20'));
    world.runFor(2 * MINUTE);
    expect(world.sentTo('lee')).toEqual([expect.stringMatching(/by today at 10:00.*"everyone"/s)]);
    world.say('answer: the API', lee);
    expect(digests(world, 'all-hands')).toEqual(['Digest: What are you on?\n\n**Lee**\nthe API']);
    expect(history(world)).toEqual(['completed']);
  });
});

describe("a `human` executor's answer of several lines", () => {
  function given() {
    const legal = { ...TEAM.executors.analyst, runner: { kind: 'human', person: 'lee' } };
    const world = teamWorld({ executors: { legal }, allowAgents: ['legal'], model: undefined });
    world.say('@legal give your stand-up', inGroup);
    return world;
  }

  it('is the result, whatever its lines look like', () => {
    const world = given();
    world.say(THREE_LINES, quoting(world, 'lee'));
    expect(world.sentTo('team').at(-1)).toContain(THREE_LINES);
  });

  it('is not lost to a "done" after it', () => {
    const world = given();
    for (const line of ['Yesterday: the API', 'Today: tests', 'done', 'yes']) world.say(line, lee);
    expect(world.sentTo('team').at(-1)).toMatch(/\nYesterday: the API\nToday: tests$/);
  });

  it('goes on after a first line that ended the task', () => {
    const world = given();
    const reply = quoting(world, 'lee');
    world.say('Yesterday: the API', reply);
    world.say('Today: tests', reply);
    expect(world.say('thanks', lee).join()).not.toContain('Shall I');
    for (const line of ['No blockers', 'also off on Friday', 'yes']) world.say(line, lee);
    expect(world.sentTo('team').slice(1)).toEqual([
      'Done: give your stand-up (legal)\nYesterday: the API',
      'About "give your stand-up", Lee adds: Today: tests',
      'About "give your stand-up", Lee adds: No blockers\nalso off on Friday',
    ]);
  });

  it('takes in nothing else that they write afterwards', () => {
    const world = given();
    world.say('done: the API', lee);
    expect(world.say('remind me at 3pm to see the doctor', lee)[0]).toMatch(/^I'll remind you/);
    world.say('I have an interview', lee);
    world.runFor(10 * MINUTE);
    expect(world.say('I may resign', lee).join()).not.toContain('Shall I');
    world.say('yes', lee);
    expect(world.sentTo('team').join()).not.toMatch(/doctor|interview|resign/);
  });

  it('is not made of questions alone', () => {
    const world = given();
    world.say('Sure.\nWhich project?', quoting(world, 'lee'));
    world.runFor(HOUR);
    expect(world.facts('task.concluded')).toEqual([]);
  });
});

it('asks nobody when a request leaves somebody out in words that the rules cannot read', () => {
  const request = "collect everybody's stand-up except Lee's by 10 and post a digest here";
  expect(asked({}, request).sentTo('lee')).toEqual([]);
});

it('holds the stand-up of examples/team as it ships', async () => {
  const folder = fileURLToPath(new URL('../../examples/team/scrum', import.meta.url));
  const { config } = await loadEmployee(folder);
  const world = new World({ ...config, now: shanghai('08:00') });
  world.runUntil(shanghai('09:05'));
  world.post('answer: fixed the login', lee);
  world.runUntil(shanghai('10:05'));
  expect(digests(world)).toEqual([
    expect.stringMatching(/\*\*Lee\*\*\nfixed the login\n\nNo answer from 张三\.$/),
  ]);
});
