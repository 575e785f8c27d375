import { testPolicy } from '@onduty/employee';
import { following, policyOf } from '@onduty/kernel';
import { withoutPerson } from '@onduty/people';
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
  timer,
} from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE, shanghai } from '../support/world.js';

const NO_SRE = { ...TEAM, allowAgents: ['analyst'] };
const changeTo = (world, edit) => ({
  type: 'CHANGE_POLICY',
  policy: edit(policyOf(world.state.config)),
  basedOn: world.state.governance.policyVersion,
});

const change = (world, edit) => world.request('boss', changeTo(world, edit));
const leaves = (world, person) => change(world, (policy) => withoutPerson(policy, person));

describe('a change to the policy', () => {
  it('from the file waits for the manager, while the rest of the edit applies at once', () => {
    const world = teamWorld();
    world.script(doing(task('sre', 'restart')));
    world.say('please see to production', { from: 'lee' });
    world.configure({ ...NO_SRE, name: 'Bea' });
    expect(world.state.config).toMatchObject({ name: 'Bea', allowAgents: ['analyst', 'sre'] });
    expect(world.sentTo('boss')[0]).toContain('"allowAgents": ["analyst","sre"] → ["analyst"]');
    expect(world.sentTo('boss')[0]).toContain('would have changed 1 of the last 1');

    world.say(`approve ${lastCode(world)}`);
    expect(world.state.config.allowAgents).toEqual(['analyst']);
    expect(world.facts('policy.changed').at(-1)).toMatchObject({
      version: 2,
      by: 'boss',
      changes: [{ path: 'allowAgents' }],
    });
  });

  it('cannot name its own approver, and is not asked about again once rejected', () => {
    const world = teamWorld();
    world.configure({ ...TEAM, manager: 'lee' });
    world.say(`approve ${lastCode(world)}`, { from: 'lee' });
    world.say('reject');
    world.configure({ ...TEAM, manager: 'lee', name: 'Bea' });
    expect(world.state.config.manager).toBe('boss');
    expect(world.facts('approval.requested')).toHaveLength(1);
  });

  it.each([
    ['boss', 'allowed'],
    ['lee', 'needs_approval'],
    [undefined, 'needs_approval'],
    ['webhook:stranger', 'refused'],
  ])('through the API by %s is %s', (person, outcome) => {
    const world = teamWorld();
    const edit = changeTo(world, (policy) => ({ ...policy, allowAgents: [] }));
    expect(world.request(person, edit).outcome).toBe(outcome);
    expect(world.state.governance.policyVersion).toBe(outcome === 'allowed' ? 2 : 1);
  });

  it('can be tried on recent decisions', () => {
    const world = teamWorld();
    world.script(doing(task('analyst')), doing(task('sre', 'restart')), doing(task('payroll')));
    for (const text of ['why did sales drop?', 'please see to production', 'please pay everyone'])
      world.say(text);
    const { tested, changed } = testPolicy(world.state, {
      ...policyOf(world.state.config),
      allowAgents: ['analyst', 'payroll'],
    });
    expect(tested).toBe(3);
    expect(changed.map(({ before, after }) => [before.outcome, after.outcome])).toEqual([
      ['allowed', 'refused'],
      ['refused', 'allowed'],
    ]);
  });
});

describe('when someone leaves', () => {
  it('their rights end, and what they asked for in a group stays there', () => {
    const world = teamWorld();
    world.say('remind me at 3pm to renew the certificate', { ...inGroup, from: 'lee' });
    world.request('lee', {
      type: 'ISSUE_TOKEN',
      tokenId: 't',
      person: 'lee',
      scope: 'act',
      digest: 'd',
    });
    world.request(
      'boss',
      changeTo(world, (policy) => withoutPerson(policy, 'lee')),
    );

    expect(world.state.people.tokens.size).toBe(0);
    expect(world.say('remind me at 4pm to come back', { from: 'lee' })).toEqual([]);
    world.runUntil(shanghai('16:00'));
    expect(world.sentTo('boss')).toEqual(['Lee has left. Their open items (1) are now yours.']);
    expect(world.sentTo('team').at(-1)).toBe('boss: Reminder: renew the certificate');
  });

  it('their private words reach the manager in no message and no prompt', () => {
    const legal = { ...TEAM.executors.analyst, runner: { kind: 'human', person: 'zhang' } };
    const world = teamWorld({ executors: { ...TEAM.executors, legal }, allowAgents: undefined });
    const lee = { from: 'lee' };
    world.say('remind me every day at 3pm to prepare for the interview', lee);
    world.say('remind 张三 at 4pm to write my interview reference', lee);
    const title = 'Compare the interview offers';
    const subtasks = ['analyst', 'legal'].map((assigned_to) => ({ title, assigned_to }));
    world.script(
      doing(
        task('analyst', undefined, { title }),
        task(undefined, undefined, { title, subtasks }),
        timer('in 2 hours', { for: 'self', description: 'ask about the interview' }),
      ),
    );
    world.say('which offer is better?', lee);
    const work = claim(world);
    leaves(world, 'lee');
    work.finish('completed', 'The second interview');
    world.script(replying('Nothing much.'));
    world.say('what is going on?');
    world.runFor(2 * DAY);

    expect(world.sentTo('boss')).toEqual([
      'Lee has left. I have cancelled their private items (5).',
      'Nothing much.',
    ]);
    expect(JSON.stringify(world.prompts.at(-1))).not.toContain('interview');
    expect(world.sentTo('zhang').join()).toContain('Lee已离开，这条提醒作罢');
    expect([world.open(), [...world.state.tasks.open], world.faults]).toEqual([[], [], []]);
  });

  it('a write that they began reports to the manager', () => {
    const world = teamWorld({ model: undefined });
    world.say('@sre restart the cache', { from: 'lee' });
    const work = claim(world);
    leaves(world, 'lee');
    work.finish('completed', 'It is back');
    expect(world.sentTo('boss').at(-1)).toContain('It is back');
  });

  it('and it is the manager, only the administrator appoints another, on the record', () => {
    const world = teamWorld();
    world.say('remind me at 3pm to sign the budget', inGroup);
    world.say('remind me at 3pm to see the doctor');
    const appoint = {
      type: 'APPOINT_MANAGER',
      person: 'lee',
      reason: 'boss has retired',
      formerLeaves: true,
    };
    expect(world.request('lee', appoint).outcome).toBe('refused');
    world.request(undefined, appoint);

    const record = world.events.findLast(({ type }) => type === 'policy.changed');
    expect(record).toMatchObject({
      origin: { kind: 'operator' },
      data: { reason: 'boss has retired' },
    });
    expect(Object.keys(world.state.config.people)).toEqual(['lee', 'zhang']);
    world.runUntil(shanghai('15:00'));
    expect(world.sentTo('team').at(-1)).toBe('Lee: Reminder: sign the budget');
    expect(world.sentTo('lee').join()).not.toContain('doctor');
  });
});

describe('the same L3 action', () => {
  const release = {
    type: 'CREATE_TASK',
    taskId: 'release',
    title: 'Release',
    executor: 'sre',
    operations: ['release'],
  };
  const speaker = { person: 'boss', language: 'en', zone: 'UTC' };
  const turn = { speaker, address: { channel: 'webhook', conversation: 'boss', group: false } };

  function submit(origin, { action = release, damage } = {}) {
    const world = teamWorld();
    const emit = following(
      { id: null, employee: 'ada', traceId: 'e'.repeat(32), origin },
      world.tick,
    );
    const decision = {
      inputs: [],
      by: 'model',
      intent: 'other',
      decision: 'CREATE_TASK',
      reason: '',
      turn,
    };
    world.commit('loop', [emit('decision.made', { ...decision, actions: [action] })]);
    if (damage) world.state.config.executors.sre.operations = null;
    world.run();
    expect(world.facts('attempt.offered')).toEqual([]);
    return lastVerdict(world).rule;
  }

  const delegation = (level) => ({
    kind: 'delegation',
    employee: 'bea',
    person: 'boss',
    level,
    writes: level !== 'L0',
    depth: 1,
  });
  const PATHS = [
    ['chat', { kind: 'person', person: 'boss' }, 'level-L3'],
    ['a webhook', { kind: 'outside' }, 'not-permitted'],
    ["a timer, or the turn that reads a task's result", { kind: 'timer' }, 'unattended'],
    ['the watchdog', { kind: 'watchdog' }, 'not-permitted'],
    ['a delegation from work that only reads', delegation('L0'), 'exceeds-parent'],
    ['a delegation from work at L1', delegation('L1'), 'exceeds-parent'],
    ['a delegation from approved work', delegation('L3'), 'approval-in-turn'],
  ];

  it.each(PATHS)('through %s does not run by itself', (_, origin, rule) => {
    expect(submit(origin)).toBe(rule);
  });

  it.each(PATHS)('through %s is refused when the policy is unreadable', (_, origin) => {
    expect(submit(origin, { damage: true })).toBe('policy-unreadable');
  });

  it('may be asked for by a timer', () => {
    expect(
      submit({ kind: 'timer' }, { action: { type: 'REQUEST_APPROVAL', action: release } }),
    ).toBe('level-L3');
  });
});

describe('"stop"', () => {
  it('from the manager goes ahead of a turn that hangs, and of a burst that is settling', () => {
    const world = teamWorld({ inbox: { settleMs: 1000 } });
    world.script(undefined);
    world.post('why did sales drop?');
    world.runFor(MINUTE);
    world.post('and what about April?');
    expect(world.say('停止')).toEqual([expect.stringContaining('已暂停')]);
  });

  it('from anybody else pauses nothing', () => {
    const world = teamWorld();
    world.say('stop', { from: 'lee' });
    expect(world.request('lee', { type: 'SET_PAUSED', paused: true }).outcome).toBe('refused');
    expect(world.state.governance.paused).toBe(false);
  });

  it('holds its own initiative until "resume", and lets reminders through', () => {
    const world = teamWorld();
    world.say('remind me at 11am to sign the form and chase me until I confirm', { from: 'lee' });
    world.script(
      replying('Not yet known.', timer('in 1 hour', { for: 'self' })),
      replying('Down 4%.'),
    );
    world.say('why did sales drop?', { from: 'zhang' });
    world.say('stop');
    expect(world.runFor(4 * HOUR)).toEqual(['Reminder: sign the form']);
    expect(world.prompts).toHaveLength(1);

    world.say('resume');
    expect(world.sentOf('chase')).toHaveLength(1);
    expect(world.sentTo('zhang').at(-1)).toContain('Down 4%.');
  });
});

describe('budgets', () => {
  const budgets = (day, turn = {}) => ({ budgets: { turn, task: {}, day } });
  const QUESTION = 'why did sales drop?';
  const crowd = Array.from({ length: 50 }, (_, n) => [
    `person-${n}`,
    { aliases: [], channels: { webhook: `person-${n}` } },
  ]);
  const people = { ...TEAM.people, ...Object.fromEntries(crowd) };

  it('are reserved before the call, so turns side by side cannot overshoot', () => {
    const world = teamWorld({ ...budgets({ tokens: 30_000 }), people });
    world.script(undefined);
    for (let n = 0; n < 10; n++) world.post(QUESTION, { from: `person-${n}` });
    world.run();
    const reserved = world.facts('turn.started').map((turn) => turn.reserved.tokens);
    expect(reserved.reduce((a, b) => a + b)).toBeLessThanOrEqual(30_000);

    world.script(replying('Prices.'));
    for (const thinking of world.thinking.splice(0)) world.reply(thinking, replying('Prices.'));
    world.run();
    expect(world.sent.map(({ text }) => text)).toEqual(Array(10).fill('Prices.'));
  });

  it.each([
    ['tokens', { tokens: 20_000 }, { tokens: 19_000, money: 0 }],
    ['money', { money: 1 }, { tokens: 10, money: 0.999 }],
  ])(
    'in %s are announced once, let reminders out, and start again the next day',
    (_, day, cost) => {
      const model = { ...TEAM.model, price: { input: 10, output: 10 } };
      const world = teamWorld({ ...budgets(day), model });
      world.cost = cost;
      world.script(replying('Prices.'));
      for (let n = 0; n < 4; n++) world.say(QUESTION, { from: 'lee' });
      world.say('remind me in 1 hour to stretch', { from: 'lee' });

      expect(world.prompts).toHaveLength(1);
      expect(world.sentTo('boss')).toEqual([expect.stringContaining("today's model budget")]);
      expect(world.runFor(DAY)).toEqual(['Reminder: stretch']);
      expect(world.say(QUESTION, { from: 'lee' })).toEqual(['Prices.']);
    },
  );

  it('let no hung call hold up another conversation while there is room', () => {
    const probe = teamWorld();
    probe.say('why did sales drop?');
    const [{ reserved }] = probe.facts('turn.started');
    const budgets = { turn: {}, task: {}, day: { tokens: reserved.tokens + 1000 } };
    const world = teamWorld({ budgets });
    world.model = () => undefined;
    world.say('why did sales drop?');
    world.say('why did costs rise?', { from: 'lee' });
    expect(world.prompts, `reserved ${reserved.tokens}`).toHaveLength(2);
  });

  it('refuse a turn that could cost more than one turn may', () => {
    const world = teamWorld(budgets({}, { tokens: 100 }));
    expect(world.say(QUESTION)[0]).toContain('budget for one turn');
    expect(world.prompts).toEqual([]);
  });

  it('pace its own follow-ups: 3 minutes apart, 48 a day, merged and never lost', () => {
    const world = teamWorld({ outbox: { quietHours: false }, people });
    const self = timer('in 1 hour', { for: 'self' });
    world.script(replying('Not yet known.', self, self));
    for (let n = 0; n < 50; n++) world.say(QUESTION, { from: `person-${n}` });
    world.script(replying('Time to stretch.'));
    world.runFor(2 * DAY);

    const paced = world.events.filter(({ type, data }) => type === 'turn.started' && data.paced);
    const gaps = paced.slice(1).map(({ at }, n) => Date.parse(at) - Date.parse(paced[n].at));
    expect(Math.min(...gaps)).toBe(3 * MINUTE);
    expect(paced.map(({ data }) => data.day)).toEqual([
      ...Array(48).fill('2027-01-04'),
      '2027-01-05',
      '2027-01-05',
    ]);
    expect(world.facts('commitment.fulfilled')).toHaveLength(100);
    expect(world.sentTo('boss')).toEqual([expect.stringContaining('follow-up turns')]);
  });
});

describe('an edit of the file that gets no answer', () => {
  it('a policy edit in the file can be asked for again after it has expired', () => {
    const world = teamWorld();
    world.configure({ ...TEAM, allowAgents: ['analyst'] });
    world.runFor(2 * DAY);
    world.configure({ ...TEAM, allowAgents: ['analyst'] });
    expect(world.state.approvals.pending.size).toBe(1);
  });

  it('the manager hears when the edit in the file becomes void', () => {
    const world = teamWorld();
    world.configure({ ...TEAM, allowAgents: ['analyst'] });
    change(world, (policy) => ({ ...policy, grants: {} }));
    expect(world.sentTo('boss').length).toBeGreaterThan(1);
  });
});

describe('after someone has left', () => {
  it("the manager's next words are not passed on for a relay that they inherited", () => {
    const world = teamWorld();
    world.say('10分钟后提醒张三交周报', { from: 'lee' });
    world.runFor(HOUR);
    leaves(world, 'zhang');
    world.say('Draft a warning letter for Lee, and keep it between us');
    expect(world.sentTo('lee').join()).not.toContain('warning letter');
  });

  it("a newcomer with a leaver's key does not get their private memories", () => {
    const world = teamWorld();
    world.say('preference: no meetings on Friday, I have chemotherapy', { from: 'lee' });
    leaves(world, 'lee');
    change(world, (policy) => ({
      ...policy,
      people: { ...policy.people, lee: { channels: { webhook: 'other-lee' } } },
    }));
    expect(world.say('my memories', { from: 'other-lee' }).join()).not.toContain('chemo');
  });

  it('their key is on no list of who may use a tool', () => {
    const policy = { ...policyOf(teamWorld().state.config), tools: { crm: { allow: ['lee'] } } };
    expect(withoutPerson(policy, 'lee').tools.crm.allow).toEqual([]);
  });

  it('somebody who left while the model thought starts no work', () => {
    const world = teamWorld();
    world.model = () => undefined;
    world.say('why did sales drop?', { from: 'lee' });
    leaves(world, 'lee');
    world.reply(world.thinking[0], doing(task('analyst'), timer('every day at 09:00')));
    world.run();
    expect(world.open()).toEqual([]);
  });
});
