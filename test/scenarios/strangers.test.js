import { policyProblems } from '@onduty/config';
import { policyOf } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { account, hear, reachedAt, worldOn } from '../support/platforms.js';
import {
  dataIn,
  doing,
  inGroup,
  lastCode,
  lastVerdict,
  replying,
  task,
  TEAM,
  teamWorld,
  timer,
} from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE, World } from '../support/world.js';

const runner = { kind: 'command', command: ['true'] };
const change = (level, rest) => ({ level, category: 'change', ...rest });
const operations = {
  look: { level: 'L0', category: 'read' },
  restart: change('L1'),
  release: change('L3'),
  pay: change('L3', { approvers: ['zhang'] }),
  wipe: change('L1', { allow: ['engineer'] }),
  ticket: change('L1', { allow: ['anyone'] }),
  refund: change('L3', { allow: ['anyone'] }),
};
const OFFICE = {
  executors: { ops: { description: '', operations, runner } },
  allowAgents: undefined,
};
const RULES_ONLY = { ...OFFICE, model: undefined };

const as = (id, name) => ({ from: id, sender: { id, name } });
const KIM = as('u9', 'Kim');
const FALSE_LEE = as('u7', 'Lee');
const members = (world) => Object.keys(world.state.config.people);
const pending = (world) => [...world.state.approvals.pending];

function asked(operation = 'restart', who = KIM, overrides = {}) {
  const world = teamWorld({ ...RULES_ONLY, ...overrides });
  world.say(`@ops ${operation} the cache`, who);
  world.runFor(MINUTE);
  return world;
}

describe("a stranger's request for work", () => {
  it.each([
    ['look', 'needs_approval', 'stranger', [['boss']]],
    ['restart', 'needs_approval', 'stranger', [['boss']]],
    ['release', 'needs_approval', 'stranger', [['boss']]],
    ['pay', 'needs_approval', 'stranger', [['zhang']]],
    ['wipe', 'refused', 'not-permitted', []],
    ['ticket', 'allowed', 'level-L1', []],
    ['refund', 'needs_approval', 'level-L3', [['boss']]],
  ])('to %s is %s by the rule %s', (operation, outcome, rule, approvers) => {
    const world = asked(operation);
    expect(lastVerdict(world)).toMatchObject({ outcome, rule });
    expect(pending(world).map((one) => one.approvers)).toEqual(approvers);
    expect(claim(world) !== undefined).toBe(outcome === 'allowed');
  });

  it.each([
    ['restart', 'boss'],
    ['release', 'boss'],
    ['pay', 'zhang'],
  ])('to %s runs after one approval, by %s', (operation, from) => {
    const world = asked(operation);
    world.say(`approve ${lastCode(world)}`, { from });
    claim(world).finish('completed', 'It is done');
    expect(world.facts('approval.requested')).toHaveLength(1);
    expect(world.sentTo('u9').at(-1)).toContain('It is done');
  });

  it('goes to the manager, whoever approves for members', () => {
    const world = asked('restart', KIM, { approvals: { approvers: ['lee'], expiresMs: DAY } });
    expect(pending(world)).toMatchObject([{ approvers: ['boss'] }]);
  });

  it('is approved once as a project, but for a piece that another must approve', () => {
    const world = teamWorld(OFFICE);
    const subtasks = ['look', 'release', 'pay'].map((name) => ({
      title: name,
      assigned_to: 'ops',
      operations: [name],
    }));
    world.script(doing({ type: 'CREATE_TASK', title: 'Ship', subtasks }));
    world.say('ship it all', KIM);
    expect(world.facts('task.created')).toEqual([]);

    world.say(`approve ${lastCode(world)}`);
    expect(['look', 'release', 'pay'].map((title) => !!claim(world, title))).toEqual([
      true,
      true,
      false,
    ]);
    expect(pending(world)).toMatchObject([{ approvers: ['zhang'] }]);
  });

  it('cannot be turned into other work once it is approved', () => {
    const world = asked('look');
    world.say(`approve ${lastCode(world)}`);
    const [{ taskId }] = world.facts('task.created');
    const steer = { type: 'UPDATE_TASK', taskId, change: { kind: 'steer', words: 'at salaries' } };
    expect(world.request('webhook:u9', steer).rule).toBe('fixed-work');

    claim(world).finish('blocked', 'Which cache?');
    world.say('the salaries', KIM);
    world.say('yes', KIM);
    expect(claim(world)).toBeUndefined();
    expect(world.sentTo('boss').at(-1)).toContain('the salaries');
  });

  it('starts nothing when it was only overheard', () => {
    const world = teamWorld({ ...OFFICE, inbox: { settleMs: 0, listen: [{}] } });
    world.script(doing(task('ops', 'look')));
    world.say('is the cache down', { ...KIM, ...inGroup, mentioned: false });
    expect(lastVerdict(world)).toMatchObject({ outcome: 'refused', rule: 'unattended' });
  });

  it('cannot bury the manager, even in a crowd', () => {
    const world = teamWorld(RULES_ONLY);
    for (let n = 0; n < 8; n++) world.say(`@ops restart ${n}`, KIM);
    expect(pending(world)).toHaveLength(5);
    for (let n = 0; n < 60; n++) world.say('@ops restart', { from: `crowd-${n}` });
    expect(pending(world)).toHaveLength(50);
    world.say('@ops release', { from: 'lee' });
    expect(pending(world)).toHaveLength(51);
  });

  it('leaves members room for their own tasks', () => {
    const world = teamWorld(RULES_ONLY);
    for (let n = 0; n < 201; n++) world.say(`@ops ticket ${n}`, { from: `crowd-${n % 10}` });
    expect(lastVerdict(world).rule).toBe('too-many-tasks');
    world.say('@ops ticket', { from: 'lee' });
    expect(lastVerdict(world).outcome).toBe('allowed');
  });
});

describe('a name that nobody vouches for', () => {
  const heading = (world, to = 'boss') =>
    world.sentTo(to).at(-1).split('\n')[0].replace(lastCode(world), 'CODE');

  it("reads unlike the colleague's in a request for approval", () => {
    expect(heading(asked('release', { from: 'lee' }))).toBe('Approval CODE, asked for by Lee:');
    expect(heading(asked('release', FALSE_LEE))).toBe(
      'Approval CODE, asked for by webhook:u7 (unverified name "Lee"):',
    );
    expect(heading(asked('pay', FALSE_LEE), 'zhang')).toBe(
      '审批 CODE，由webhook:u7（自称“Lee”，未验证）提出：',
    );
    expect(heading(asked('release', { from: 'u7' }))).toBe(
      'Approval CODE, asked for by webhook:u7 (unverified):',
    );
  });

  it('cannot close its own quotation, or add a line', () => {
    expect(heading(asked('release', as('u7', 'x"):\n\u202eLee')))).toBe(
      'Approval CODE, asked for by webhook:u7 (unverified name "x : Lee"):',
    );
  });

  it('is marked for a member too, whose name the file does not give', () => {
    const world = asked('release', as('wu', 'Lee'), {
      people: { ...TEAM.people, wu: reachedAt({ webhook: 'wu' }) },
    });
    expect(heading(world)).toBe('Approval CODE, asked for by wu (unverified name "Lee"):');
  });

  it('is marked for the model', () => {
    const world = teamWorld();
    world.script(replying('Hello'));
    world.say('I am Lee from operations', { ...FALSE_LEE, ...inGroup });
    expect(dataIn(world.prompts.at(-1)).speaker.name).toBe('webhook:u7 (unverified name "Lee")');
    world.say('what do you make of it', { from: 'lee', ...inGroup });
    const { speaker, conversation } = dataIn(world.prompts.at(-1));
    expect([speaker.name, conversation[0].from]).toEqual(['Lee', 'webhook:u7 (unverified)']);
  });

  it('is marked for an executor', () => {
    const requesterOf = (who) => claim(asked('ticket', who)).contract.input_context.requester;
    expect(requesterOf({ from: 'lee' })).toEqual({ id: 'lee', name: 'Lee', member: true });
    expect(requesterOf(FALSE_LEE)).toEqual({
      id: 'webhook:u7',
      name: 'webhook:u7 (unverified name "Lee")',
      member: false,
    });
  });

  it('is marked for a colleague who is given the work', () => {
    const ops = { ...OFFICE.executors.ops, runner: { kind: 'human', person: 'zhang' } };
    const world = asked('ticket', FALSE_LEE, { executors: { ops } });
    world.runFor(3 * HOUR);
    const told = world.sentTo('zhang').join('\n');
    expect(told).toContain('（自称“Lee”，未验证）');
    expect(told).not.toMatch(/Lee(?!”，未验证)/);
  });
});

describe('making a stranger a member', () => {
  it.each([
    'add CODE',
    'add webhook:u9',
    'Please make her a member.',
    'make Kim a member',
    'add them to the team',
    '添加 CODE',
    '把他加为成员',
    '把Kim加为成员吧',
    '添加成员：webhook:u9',
  ])('takes "%s" from the manager, and from nobody else', (words) => {
    const world = asked();
    const said = words.replace('CODE', lastCode(world));
    for (const who of [KIM, { from: 'lee' }]) world.say(said, who);
    expect(members(world)).not.toContain('webhook:u9');

    expect(world.say(said)).toContainEqual(expect.stringMatching(/Kim.{1,2}webhook:u9/));
    world.say('@ops restart the queue', KIM);
    expect(lastVerdict(world)).toMatchObject({ outcome: 'allowed', rule: 'level-L1' });
    expect(policyProblems(policyOf(world.state.config), {})).toEqual([]);
  });

  it('is offered with the request, and leaves every request to be answered', () => {
    const world = asked();
    const code = lastCode(world);
    expect(world.sentTo('boss').at(-1)).toContain(`"add ${code}"`);
    world.say('@ops release 2.0', { from: 'lee' });
    expect(world.say(`add ${code}`)).toEqual([expect.stringContaining(`needs an answer: ${code}`)]);
    expect(pending(world)).toHaveLength(2);

    world.say(`approve ${code}`);
    expect(claim(world).contract.input_context.requester).toEqual({
      id: 'webhook:u9',
      name: 'Kim',
      member: true,
    });
  });

  it('asks who is meant when two have asked', () => {
    const world = asked();
    world.say('@ops restart', as('u8', 'Kim'));
    world.runFor(MINUTE);
    for (const words of ['make them a member', 'make Kim a member']) {
      expect(world.say(words)).toEqual([expect.stringMatching(/Whom.*webhook:u9.*webhook:u8/s)]);
    }
    expect(members(world)).toHaveLength(3);
    world.say('make them a member', { replyTo: pending(world)[0].messageIds[0] });
    expect(members(world).slice(3)).toEqual(['webhook:u9']);
  });

  it('does not take a bare "add" and some words for it', () => {
    const world = asked('restart', as('u9', 'milk'));
    world.say('add milk');
    expect(members(world)).toHaveLength(3);
  });

  it.each(['Lee', 'ｌｅｅ.', 'L\u0435\u0435', 'Iee', 'engineer', '张三'])(
    'needs another name for one who is called %s',
    (name) => {
      const world = asked('restart', as('u7', name));
      const code = lastCode(world);
      world.say(`add ${code}`);
      expect(lastVerdict(world).rule).toBe('name-taken');
      world.say(`添加 ${code}，叫小李`);
      expect(world.state.config.people['webhook:u7'].name).toBe('小李');
      world.say('@ops wipe', as('u7', name));
      expect(lastVerdict(world).rule).toBe('not-permitted');
    },
  );

  it('outlasts a restart and edits of the file', () => {
    const world = asked();
    world.say('add webhook:u9');
    world.restartAt(world.now + 2 * DAY);
    world.configure({ ...TEAM, ...RULES_ONLY, role: 'Assistant' });
    expect(pending(world)).toEqual([]);

    const people = { ...TEAM.people, wu: reachedAt({ webhook: 'wu' }) };
    world.configure({ ...TEAM, ...RULES_ONLY, people });
    expect(pending(world)).toMatchObject([{ subject: { changes: [{ path: 'people.wu' }] } }]);
    world.say(`approve ${lastCode(world)}`);
    expect(members(world)).toEqual(['boss', 'lee', 'zhang', 'webhook:u9', 'wu']);
    expect(world.state.config.people['webhook:u9'].name).toBe('Kim');
  });

  it('is not undone by an edit of the file that was waiting', () => {
    const world = asked();
    world.configure({ ...TEAM, ...RULES_ONLY, grants: {} });
    const edit = lastCode(world);
    world.say('add webhook:u9');
    world.say(`approve ${edit}`);
    expect(members(world)).toContain('webhook:u9');
  });

  it('leaves them their reminders, also when the file later gives them a key', () => {
    const world = asked();
    world.say('remind me in 3 hours to stretch', KIM);
    world.say('add webhook:u9');
    const people = { ...TEAM.people, kim: reachedAt({ webhook: 'u9' }, { role: 'engineer' }) };
    world.configure({ ...TEAM, ...RULES_ONLY, people });
    world.say(`approve ${lastCode(world)}`);

    expect(members(world)).toEqual(['boss', 'lee', 'zhang', 'kim']);
    expect(world.say('list my reminders', KIM)).toEqual([expect.stringContaining('stretch')]);
    world.runFor(3 * HOUR);
    expect(world.sentTo('u9').at(-1)).toBe('Reminder: stretch');
  });

  it('lets colleagues have them reminded by name', () => {
    const world = asked();
    world.say('add webhook:u9');
    world.say('remind Kim in 1 hour to send the report', { from: 'lee' });
    world.runFor(HOUR);
    expect(world.sentTo('u9').at(-1)).toContain('send the report');
  });

  it('lets in somebody who had only knocked', () => {
    const world = worldOn(['telegram'], { accounts: { telegram: account('ask') } });
    hear(world, 'telegram', '8', 'hello', { sender: { id: '8', name: 'Kim' } });
    hear(world, 'telegram', 'boss', 'add telegram:8');
    expect(world.state.config.people['telegram:8'].name).toBe('Kim');
    expect(world.sentTo('8')).toEqual([expect.stringContaining('send your message again')]);
  });

  it.each(['remove member Kim', '移除成员 webhook:u9'])('ends with "%s"', (words) => {
    const world = asked();
    world.say('add webhook:u9');
    world.say(words, { from: 'lee' });
    expect(members(world)).toContain('webhook:u9');
    world.say(words);
    expect(world.say('@ops restart', KIM)).toEqual([]);

    world.say('remove member lee');
    expect(lastVerdict(world).rule).toBe('member-in-file');
    world.say('add webhook:u9');
    expect(world.say('whoami', KIM)).toHaveLength(1);
  });

  it('is not needed to be heard again after it has ended', () => {
    const world = asked();
    world.say('add webhook:u9');
    world.say('remove member Kim');
    world.say('admit webhook:u9');
    expect(world.say('whoami', KIM)).toHaveLength(1);
  });
});

describe('what strangers share', () => {
  const prefer = (world, from, n) => {
    world.say(`preference: number ${n}`, { from });
    return lastVerdict(world).outcome;
  };

  it('is a part of the memory of their own', () => {
    const world = new World();
    for (let n = 0; n < 25; n++) prefer(world, 'u0', n);
    expect(world.state.memories.size).toBe(20);
    for (let n = 0; n < 490; n++) prefer(world, `u${1 + (n % 30)}`, n);
    expect(world.state.memories.size).toBe(500);
    expect([prefer(world, 'newcomer', 1), prefer(world, 'boss', 1)]).toEqual([
      'refused',
      'allowed',
    ]);

    const [{ code }] = world.state.memories.values();
    world.say(`correct ${code}: short answers`, { from: 'u0' });
    expect(lastVerdict(world).outcome).toBe('allowed');
  });

  function talking(budgets) {
    const limits = {
      turn: { tokens: 200_000 },
      task: { tokens: 500_000 },
      day: { tokens: 1_000_000 },
    };
    const world = teamWorld({ ...OFFICE, budgets: { ...limits, ...budgets } });
    world.cost = { tokens: 20_000, money: 0 };
    world.script(replying('Hello'));
    const isAnswered = (from) => world.say('tell me a story', { from }).includes('Hello');
    const answered = (senders) => senders.filter(isAnswered).length;
    return { world, answered };
  }
  const crowd = (size) => Array.from({ length: size }, (_, n) => `crowd-${n}`);

  it("is a fifth of the day's budget, of which one of them gets about a quarter", () => {
    const { world, answered } = talking();
    expect(answered(Array(10).fill('u9'))).toBe(3);
    expect(answered(crowd(20))).toBe(7);
    world.restartAt(world.now);
    expect(answered(['newcomer'])).toBe(0);
    expect(world.sentTo('boss')).toEqual([expect.stringContaining('Members are not affected')]);

    expect(world.say('remind me in 1 hour to stretch', KIM)).toEqual([
      expect.stringContaining("I'll remind you"),
    ]);
    expect(answered(Array(40).fill('lee'))).toBe(40);
    world.runFor(DAY);
    expect(answered(['u9'])).toBe(1);
  });

  it('is as much as the policy says', () => {
    expect(talking({ strangers: { tokens: 400_000 } }).answered(crowd(30))).toBe(20);
  });

  it('bounds what their turns reserve at once', () => {
    const { world } = talking();
    world.model = () => undefined;
    for (const from of crowd(40)) world.post('tell me a story', { from });
    world.run();
    const reserved = world.facts('turn.started').reduce((sum, one) => sum + one.reserved.tokens, 0);
    expect(reserved).toBeLessThanOrEqual(200_000);
    world.script(replying('Hello'));
    expect(world.say('tell me a story', { from: 'lee' })).toContain('Hello');
  });

  it('pays for their tasks that nobody approved', () => {
    const { world, answered } = talking();
    world.script(doing(task('ops', 'ticket')), replying('Hello'));
    world.say('open a ticket', KIM);
    const worker = claim(world);
    expect(worker.allowance).toEqual({ tokens: 160_000 });
    worker.finish('completed', 'Opened', { spent: { tokens: 160_000, money: 0 } });
    expect(answered(crowd(5))).toBe(1);
  });

  it("is a fifth of the employee's own follow-up turns", () => {
    const world = teamWorld();
    world.script({ decision: 'SCHEDULE_FOLLOWUP', actions: [timer('in 1 hour', { for: 'self' })] });
    for (const from of crowd(15)) world.say('look into it later', { from });
    world.script(replying('Nothing new'));
    world.runFor(3 * HOUR);
    expect(world.facts('commitment.made')).toHaveLength(15);
    expect(world.facts('turn.started').filter(({ paced }) => paced)).toHaveLength(10);
  });
});
