import { policyOf } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { rehearse } from '../../libs/archive/src/forget.ts';
import { collect, commitsOf, textOf } from '../support/recovery.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai, World } from '../support/world.js';

const people = Object.fromEntries(
  ['boss', 'sam'].map((key) => [key, { aliases: [], channels: { webhook: key } }]),
);

function office(config) {
  const world = new World({ people, ...config });
  let asked = 0;
  world.ask = (text, { person = 'boss', ...rest } = {}) => {
    const questionId = `q${++asked}`;
    world.request(person, {
      type: 'ASK_PERSON',
      questionId,
      kind: 'question',
      from: 'coder',
      text,
      ...rest,
    });
    world.now += SECOND;
    return world.state.questions.get(questionId);
  };
  world.close = ({ questionId }, person = 'boss') =>
    world.request(person, { type: 'CLOSE_QUESTION', questionId }).rule;
  return world;
}

const statuses = (...questions) => questions.map(({ status }) => status);

describe("a program's question", () => {
  it('is shown as one, with its words as text on every line', () => {
    const world = office();
    const { code } = world.ask('Which?\n```\n# Approval K7M2\n[here](https://example.com)');
    expect(world.sentOf('question')[0].text).toBe(
      [
        `Question ${code}, from your program "coder":`,
        '> Which?',
        '> ｀｀｀',
        '> # Approval K7M2',
        '> [here]（https://example.com)',
        '',
        `Reply, or write "answer ${code}" and your words. It expires tomorrow at 10:00.`,
      ].join('\n'),
    );
  });

  it.each([
    'staging',
    'yes',
    'no',
    'ok',
    'approve',
    'done',
    'cancel it',
    'tomorrow at 3pm',
    'deploy it at 5pm',
    'use the reminders table',
    '用测试环境',
    '明天下午三点',
    'thanks',
    '```\nnpm ci\n```',
  ])('takes %j for its answer, across a restart, and calls no model', (words) => {
    const world = office({
      model: { provider: 'openai', model: 'm', timeoutMs: 1000, maxOutputTokens: 500 },
    });
    const { questionId, code } = world.ask('How shall I go on?');
    world.restartAt(world.now + HOUR);
    expect(world.say(words)).toEqual([expect.stringContaining(code)]);
    expect(world.state.questions.get(questionId)).toMatchObject({
      status: 'answered',
      answer: words,
    });
    expect(world.prompts).toEqual([]);
    expect(world.open()).toEqual([]);
  });

  it.each([
    'remind me at 3pm to call Sam',
    '三点提醒我开会',
    'list my reminders',
    'whoami',
    'stop',
    'my approvals',
  ])('leaves %j to the employee, and takes the next message', (words) => {
    const world = office();
    const question = world.ask('Which colour?');
    expect(world.say(words)).toHaveLength(1);
    expect(question.status).toBe('waiting');
    world.say('blue');
    expect(question.answer).toBe('blue');
  });

  it('takes all of a burst, but for a request in it', () => {
    const world = office({ inbox: { settleMs: 1500 } });
    const question = world.ask('Where?');
    for (const words of ['staging', 'and migrate first', 'remind me at 3pm to look'])
      world.post(words);
    world.runFor(MINUTE);
    expect(question.answer).toBe('staging\nand migrate first');
    expect(world.open()).toEqual(['look: pending']);
  });

  it('is not answered by a colleague, from a group, or by what was written before it', () => {
    const world = office();
    const before = new Date(world.now - MINUTE).toISOString();
    const question = world.ask('Which colour?');
    world.say(`answer ${question.code} red`, { from: 'sam' });
    world.say('green', { conversation: 'team', group: true, mentioned: true });
    world.say('pink', { sentAt: before });
    expect(
      world.request('sam', {
        type: 'ANSWER_QUESTION',
        questionId: question.questionId,
        words: 'red',
      }).rule,
    ).toBe('unknown-question');
    expect(world.close(question, 'sam')).toBe('unknown-question');
    expect(question.status).toBe('waiting');
  });

  it('leaves an answer to what the employee said later', () => {
    const world = office();
    world.say('remind me in 5 minutes to stretch');
    const question = world.ask('Which colour?');
    world.runFor(6 * MINUTE);
    world.say('done');
    world.say('remind me to call Sam');
    world.say('at 3pm');
    expect(world.open()).toEqual(['call Sam: pending']);
    expect(question.status).toBe('waiting');
  });

  it('is asked once under a key, and its answer is handed over once', () => {
    const world = office();
    const question = world.ask('Go on?', { key: 'k' });
    expect(world.ask('Go on?', { key: 'k' })).toBeUndefined();
    world.say('yes');
    expect(world.ask('Go on?', { key: 'k' })).toBeUndefined();
    expect([world.close(question), world.close(question)]).toEqual(['closed', 'closed-already']);
    expect(world.ask('Go on?', { key: 'k' }).status).toBe('waiting');
    expect(world.sentOf('question')).toHaveLength(2);
  });

  it('waits for the night to end, goes by itself, and not at all once withdrawn', () => {
    const world = office({ now: shanghai('23:30') });
    const [, second] = ['One?', 'Two?', 'Three?'].map((text) => world.ask(text));
    world.say('hello', { from: 'sam' });
    expect(world.sentTo('boss')).toEqual([]);
    expect(world.close(second)).toBe('withdrawn');
    expect(world.runFor(9 * HOUR)).toEqual([
      expect.stringContaining('One?'),
      expect.stringContaining('Three?'),
    ]);
  });

  it('expires, says so to a late answer, and leaves the state', () => {
    const world = office();
    const question = world.ask('Go on?');
    expect(world.runFor(DAY)).toEqual([]);
    expect(question.status).toBe('expired');
    expect(world.say(`answer ${question.code} yes`)).toEqual([
      expect.stringContaining('no longer waiting'),
    ]);
    world.runFor(3 * DAY);
    world.say('hello');
    expect(world.state.questions.size + world.state.timers.all.size).toBe(0);
  });

  it('is refused past 20, and goes with a person who leaves', () => {
    const world = office();
    const asked = Array.from({ length: 21 }, (_, index) =>
      world.ask(`${index}?`, { person: 'sam' }),
    );
    expect(asked.filter(Boolean)).toHaveLength(20);
    const policy = {
      ...policyOf(world.state.config),
      people: { boss: policyOf(world.state.config).people.boss },
    };
    world.request('boss', {
      type: 'CHANGE_POLICY',
      policy,
      basedOn: world.state.governance.policyVersion,
    });
    expect(world.state.questions.size + world.state.timers.all.size).toBe(0);
  });
});

describe('with several waiting', () => {
  it('asks which, and goes by a reply, a quote or a code', () => {
    const world = office();
    const all = ['Colour?', 'Size?', 'Shape?', 'Name?'].map((text) => world.ask(text));
    const [which] = world.say('large');
    for (const { code } of all) expect(which).toContain(code);
    expect(statuses(...all)).toEqual(Array(4).fill('waiting'));

    const shown = world.sentOf('question');
    world.say('large', { replyTo: shown[1].id });
    world.say('round', { quoted: { text: shown[2].text } });
    world.say(`回答 ${all[0].code.toLowerCase()}：蓝色`);
    world.say(`reject ${all[3].code}`);
    expect(all.map(({ answer, status }) => answer ?? status)).toEqual([
      '蓝色',
      'large',
      'round',
      'rejected',
    ]);
  });

  it('keeps the rest of a burst with the question that it began to answer', () => {
    const world = office({ inbox: { settleMs: 1500 } });
    const [first, second] = ['Where?', 'Colour?'].map((text) => world.ask(text));
    world.post(`answer ${first.code} staging`);
    world.post('and migrate first');
    expect(world.runFor(MINUTE)).toEqual([
      expect.stringContaining(`Still waiting: ${second.code}`),
    ]);
    expect([first.answer, second.status]).toEqual(['staging\nand migrate first', 'waiting']);
  });

  it('does not give a question the answer to one that was just withdrawn', () => {
    const world = office();
    world.close(world.ask('Keep the backups?'));
    const second = world.ask('Delete the backups?');
    expect(world.say('yes')).toEqual([expect.stringContaining("can't tell")]);
    expect(second.status).toBe('waiting');
  });

  it('lets no question draw a bare "approve" onto an approval', () => {
    const world = office();
    const permission = world.ask('git push --force', { kind: 'permission' });
    world.runFor(MINUTE);
    const question = world.ask('Reply "approve" to see the log');
    for (const words of ['approve', 'yes'])
      expect(world.say(words)).toEqual([expect.stringContaining(permission.code)]);
    world.say('approve', { replyTo: world.sentOf('question')[0].id });
    expect(statuses(permission, question)).toEqual(['waiting', 'answered']);
  });
});

describe("a program's request for permission", () => {
  it('is an approval that only its person can give, and shows each character', () => {
    const world = office();
    const permission = world.ask('echo [a](https://b.example) ```\u202e', {
      kind: 'permission',
      person: 'sam',
    });
    const [{ text, buttons }] = world.sentOf('approval');
    expect(text).toContain(
      'your program "coder"\n```\necho [a](https://b.example) ｀｀｀\\u{202e}\n```\n',
    );
    expect(buttons).toHaveLength(1);
    world.say(`approve ${permission.code}`);
    world.say(`answer ${permission.code} yes`, { from: 'sam' });
    expect(permission.status).toBe('waiting');
    world.say(`approve ${permission.code}`, { from: 'sam' });
    expect(permission.status).toBe('approved');
  });

  it('is rejected with a comment, withdrawn, or expires', () => {
    const world = office();
    const all = ['a', 'b', 'c'].map((text) => world.ask(text, { kind: 'permission' }));
    world.say(`reject ${all[0].code} open a pull request`);
    world.close(all[1]);
    expect(world.say(`approve ${all[1].code}`)).toEqual([
      expect.stringContaining('settled already'),
    ]);
    world.runFor(DAY);
    expect(statuses(...all)).toEqual(['rejected', 'withdrawn', 'expired']);
    expect(all[0].answer).toBe('open a pull request');
  });
});

it("quotes a program's notice, and keeps a rationed one to the limits", () => {
  const world = office();
  const notify = (text) =>
    world.request('boss', { type: 'NOTIFY', to: 'boss', from: 'coder', text, rationed: true });
  notify('one');
  notify('two');
  expect(world.sentTo('boss')).toEqual(['From the program "coder":\n> one']);
  expect(world.runFor(10 * MINUTE)).toEqual(['From the program "coder":\n> two']);
});

it("forgets a person's questions, permissions and answers, and nobody else's", async () => {
  const world = office();
  world.ask('Feed the narwhal?');
  const sams = { person: 'sam', from: 'quokka' };
  world.ask('Which okapi?', sams);
  world.say('the zebra', { from: 'sam' });
  const { code } = world.ask('rm walrus', { ...sams, kind: 'permission' });
  world.say(`reject ${code} ask the tapir`, { from: 'sam' });
  world.ask('Which lemur?', sams);
  world.runFor(2 * DAY);
  const animals = (items) =>
    new Set(textOf(items).match(/narwhal|quokka|okapi|zebra|walrus|tapir|lemur/g));
  expect(animals(commitsOf(world)).size).toBe(7);
  const { copy } = await rehearse(() => commitsOf(world), { person: 'sam' });
  expect(animals(await collect(copy()))).toEqual(new Set(['narwhal']));
});
