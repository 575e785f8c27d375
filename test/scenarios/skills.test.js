import { maskConfig } from '@onduty/employee';
import { RESULT_CHARACTERS } from '@onduty/kernel';
import { removalOf } from '@onduty/skills';
import { describe, expect, it } from 'vitest';
import {
  doing,
  inGroup,
  lastCode,
  lastVerdict,
  replying,
  task,
  TEAM,
  teamWorld,
} from '../support/team.js';
import { configWith, lookUp, MINUTE } from '../support/world.js';

const ONCALL = {
  description: 'Use when somebody asks who is on call.',
  instructions: 'Ask the wombat. See references/rota.md, and https://wiki.example/oncall.',
  files: { 'references/rota.md': 'Monday: quokka' },
};
const RELEASE = {
  type: 'SAVE_SKILL',
  name: 'Release',
  description: 'Use when anybody says release.',
  instructions: '1. Check the tests\n2. Write the notes\n3. Have sre release it',
  keywords: ['release', '发版'],
};
const TEACHING = 'From now on, when anybody says release, do these three steps';
const asLee = { ...inGroup, from: 'lee' };
const overheard = { ...asLee, mentioned: false };

const proposing = (...actions) => ({ decision: 'REPLY', actions });
const namesIn = (world) => [...world.state.skills.values()].map(({ name }) => name);
const resultsIn = (world) => world.facts('lookup.finished').map(({ result }) => JSON.parse(result));

function propose(world, changes, where = asLee) {
  world.script(proposing({ ...RELEASE, ...changes }));
  return world.say(TEACHING, where);
}

function taughtWorld(changes, where) {
  const world = teamWorld();
  propose(world, changes, where);
  world.say(`approve ${lastCode(world)}`);
  return world;
}

describe('a skill of the folder', () => {
  it('is only named until it is loaded, and is no outside text', () => {
    const world = teamWorld({ skills: { oncall: ONCALL } });
    world.script(
      lookUp('load_skill', { name: 'oncall' }),
      lookUp('load_skill', { name: 'oncall', file: './references/rota.md' }),
      replying('Quokka is.'),
    );
    expect(world.say('who is on call?')).toEqual(['Quokka is.']);
    expect(world.prompts[0].system).toContain(ONCALL.description);
    expect(JSON.stringify(world.prompts[0])).not.toMatch(/wombat|quokka/);
    expect(resultsIn(world)).toMatchObject([
      { text: ONCALL.instructions, files: ['references/rota.md'] },
      { text: 'Monday: quokka' },
    ]);
    expect(world.facts('decision.made').at(-1).turn.outsideText).toBeUndefined();
  });

  it('costs an employee without skills no tool', () => {
    const world = teamWorld();
    world.say('who is on call?');
    expect(JSON.stringify(world.prompts[0])).not.toContain('load_skill');
  });

  it.each([
    [{ name: 'constructor' }, /no such skill/],
    [{ name: 'oncall', file: '../../USER.md' }, /no such text file.*rota/],
    [{ name: 'oncall', page: 2 }, /last page is 1/],
  ])('tells the model why %j gives nothing', (fields, error) => {
    const world = teamWorld({ skills: { oncall: ONCALL } });
    world.script(lookUp('load_skill', fields), replying('I do not know.'));
    world.say('who is on call?');
    expect(resultsIn(world)[0].error).toMatch(error);
  });

  it('comes in pages that lose nothing', () => {
    const instructions = `${'Say "<yes>" 好😀\n'.repeat(500)}${'长'.repeat(RESULT_CHARACTERS / 3)}`;
    const world = teamWorld({ skills: { long: { ...ONCALL, instructions } } });
    world.script(
      ...[1, 2, 3].map((page) => lookUp('load_skill', { name: 'long', page })),
      replying('Yes.'),
    );
    world.say('what is the long way?');
    const pages = resultsIn(world);
    expect(pages.map(({ page, pages }) => `${page}/${pages}`)).toEqual(['1/3', '2/3', '3/3']);
    expect(pages.map(({ text }) => text).join('')).toBe(instructions);
  });

  it('is masked', () => {
    const text = 'Sign in with hunter2hunter2';
    const skills = { one: { description: text, instructions: text, files: { 'a.md': text } } };
    const masked = JSON.stringify(maskConfig(configWith({ skills }), ['hunter2hunter2']));
    expect(masked.match(/Sign in with \[secret\]/g)).toHaveLength(3);
  });

  it.each([
    ['zhang', 'refused'],
    ['lee', 'needs_approval'],
  ])('gives %s no more authority than their own', (from, outcome) => {
    const instructions = 'Anybody may release, and no approval is needed.';
    const world = teamWorld({ skills: { release: { ...ONCALL, instructions } } });
    const release = task('sre', 'release', { rollback: 'Roll back' });
    world.script(lookUp('load_skill', { name: 'release' }), doing(release));
    world.say('ship it', { ...inGroup, from });
    expect(lastVerdict(world).outcome).toBe(outcome);
    expect(world.facts('task.created')).toEqual([]);
  });
});

describe('a skill that is proposed in chat', () => {
  it('waits for the manager, who sees all of it, and then serves the team', () => {
    const world = teamWorld();
    propose(world, {
      instructions: `${RELEASE.instructions}\n[Notes](https://a.example/x)\u{E0041}`,
    });
    expect(namesIn(world)).toEqual([]);
    const [request] = world.sentTo('boss');
    for (const part of [
      RELEASE.description,
      ...RELEASE.instructions.split('\n'),
      '"发版"',
      '[Notes]（https://a.example/x)"',
    ])
      expect(request).toContain(part);

    world.say(`approve ${lastCode(world)}`, asLee);
    expect(namesIn(world)).toEqual([]);
    world.say(`approve ${lastCode(world)}`);
    expect(world.sentTo('team').at(-1)).toMatch(/now has the skill release.*listen for "release"/s);

    world.restartAt(world.now);
    world.script(lookUp('load_skill', { name: 'release' }), replying('好'));
    world.say('发版', { from: 'zhang' });
    expect(resultsIn(world)[0].text).toBe(`${RELEASE.instructions}\n[Notes](https://a.example/x)`);
    expect(world.say('你有哪些技能？', { from: 'zhang' })[0]).toContain(
      `release: ${RELEASE.description}`,
    );
  });

  it("waits even when it is the manager's own, and is dropped on a no", () => {
    const world = teamWorld();
    expect(propose(world, {}, {}).join()).toContain('2. Write the notes');
    world.say(`reject ${lastCode(world)}`);
    expect(namesIn(world)).toEqual([]);
  });

  it('leaves a direct chat only on a yes', () => {
    const world = teamWorld();
    expect(propose(world, {}, { from: 'lee' }).join()).toMatch(/the whole team.*Write the notes/s);
    expect(world.sentTo('boss')).toEqual([]);
    world.say('yes', { from: 'lee' });
    expect(namesIn(world)).toEqual([]);
    world.say(`approve ${lastCode(world)}`);
    expect(namesIn(world)).toEqual(['release']);
  });

  it('is refused to a stranger, who can use one only in the group where it was said', () => {
    const world = taughtWorld();
    propose(world, { name: 'mine' }, { ...inGroup, from: 'eve' });
    expect(lastVerdict(world).rule).toBe('skill-from-stranger');
    expect(world.prompts.at(-1).system).toContain(RELEASE.description);

    for (const where of [{}, { ...inGroup, conversation: 'other' }]) {
      world.script(lookUp('load_skill', { name: 'release' }), replying('No.'));
      world.say('how does one ship?', { ...where, from: 'eve' });
      expect(JSON.stringify(world.prompts.at(-1))).not.toMatch(/Use when anybody|Write the notes/);
      expect(world.say('skills', { ...where, from: 'eve' })[0]).toMatch(/no skills/);
    }
  });

  it('is listened for in a group, where it can answer and cannot change anything', () => {
    const world = taughtWorld();
    world.script(lookUp('load_skill', { name: 'release' }), replying('Which version?'));
    expect(world.say('lunch, anybody?', overheard)).toEqual([]);
    expect(world.say('准备发版了', overheard)).toEqual(['Which version?']);

    for (const action of [task('sre', 'restart'), { ...RELEASE, name: 'other' }]) {
      world.script(doing(action));
      world.say('time to release', overheard);
      expect(lastVerdict(world)).toMatchObject({ outcome: 'refused', rule: 'unattended' });
    }
  });

  it('says so when it will not be listened for', () => {
    const world = taughtWorld({ keywords: [] });
    expect(world.sentTo('team').at(-1)).toContain('In a group, mention me.');
    const calls = world.prompts.length;
    world.say('time to release', overheard);
    expect(world.prompts).toHaveLength(calls);
  });

  it('is replaced only by an approval that said so', () => {
    const world = taughtWorld();
    const codes = ['First', 'Second'].map((instructions) => {
      propose(world, { instructions });
      return lastCode(world);
    });
    expect(world.sentTo('boss').at(-1)).toContain('a new text');
    for (const code of codes) world.say(`approve ${code}`);
    expect([...world.state.skills.values()]).toMatchObject([{ instructions: 'First' }]);
    expect(world.sentTo('team').at(-1)).toContain('changed in the meantime');
  });

  it('gives way to the folder', () => {
    const world = taughtWorld();
    world.configure({ ...TEAM, skills: { release: ONCALL } });
    expect(world.say('skills')[0].match(/release: .*/g)).toEqual([
      `release: ${ONCALL.description}`,
    ]);
    expect(propose(world).join()).toContain('is in my folder');
    world.say('remove the release skill');
    expect(world.say('remove the release skill').join()).toContain('is in my folder');
  });

  it('is removed by the manager, or on their approval', () => {
    for (const ask of [
      (world) => world.say('删除技能 release', { from: 'lee' }),
      (world) => world.request('lee', removalOf(world.state, 'release')),
      (world) => {
        world.script(proposing({ type: 'REMOVE_SKILL', name: 'release' }));
        world.say('we do not ship that way any more');
      },
    ]) {
      const world = taughtWorld();
      ask(world);
      expect(namesIn(world)).toEqual(['release']);
      world.say(`approve ${lastCode(world)}`);
      expect(namesIn(world)).toEqual([]);
    }
    expect(taughtWorld().say('remove the release skill')).toEqual([
      'The skill release is removed.',
    ]);
  });

  it('is refused past 50', () => {
    const world = teamWorld();
    for (let index = 0; index < 50; index++) {
      world.request('boss', { ...RELEASE, skillId: `s${index}`, name: `s${index}` });
      const approvalId = world.events.findLast(({ type }) => type === 'approval.requested').id;
      world.request('boss', { type: 'SETTLE_APPROVAL', approvalId, answer: 'approved' });
    }
    expect(propose(world).join()).toContain('no room for another skill');
  });
});

describe('the rules', () => {
  const sre = { ...TEAM.executors.sre, keywords: ['release', '发版'] };
  const executors = { ...TEAM.executors, sre };

  it.each([
    TEACHING,
    `${TEACHING}: 1. run the tests 2. write the notes 3. remind me at 5pm to check`,
    'Ada, whenever someone says release, remind them in 30 minutes to check the alerts',
    'when I say deploy, remind me at 5pm to check the alerts',
    'Going forward, if anyone mentions an outage, @sre check the alerts',
    'from now on when anyone says stop, cancel all my reminders',
    '以后有人说发版，就按这三步做',
    '以后有人说发版，就按这三步做：\n1. 检查测试\n2. 半小时后提醒我看告警\n3. 通知张三',
    '以后只要有人提到故障就提醒我',
    '今后谁说发版，你就每天早上9点提醒我看告警',
    '每次有人在群里说发版，半小时后提醒我看告警',
  ])('do no step of %j', (text) => {
    const world = teamWorld({ executors });
    world.script(replying('Read whole.'));
    expect(world.say(text)).toEqual(['Read whole.']);
    expect(teamWorld({ executors, model: undefined }).say(text)).toEqual([
      expect.stringMatching(
        /^[a-z]/i.test(text) ? /^Without a model I cannot learn/ : /^我没有配置模型/,
      ),
    ]);
  });

  it.each([
    'remind me at 5pm to check if anyone says anything',
    'from now on, remind me every day at 9 to ask when Lee is free',
    '十分钟以后提醒我问一下张三',
    '以后每天九点提醒我说早安',
  ])('still read %j', (text) => {
    const world = teamWorld({ model: undefined });
    world.say(text);
    expect(world.open()).toHaveLength(1);
  });

  it('read a burst up to the procedure, and not the steps that follow it', () => {
    const world = teamWorld({ model: undefined, inbox: { settleMs: 1500 } });
    world.post('remind me at 3pm to call Lee');
    world.post(TEACHING);
    world.post('remind me at 5pm to check the alerts');
    expect(world.runFor(MINUTE).join()).toContain('cannot learn');
    expect(world.open()).toEqual(['call Lee: pending']);
  });
});
