import { newPairing } from '@onduty/intake';
import { policyOf } from '@onduty/kernel';
import { withoutPerson } from '@onduty/people';
import { describe, expect, it } from 'vitest';
import { account, happen, hear } from '../support/platforms.js';
import { doing, lastCode, message, task, TEAM, teamWorld } from '../support/team.js';
import { DAY, MINUTE } from '../support/world.js';

const WITH_SLACK = { accounts: { slack: account() } };
const RELEASE = task('sre', 'release', { title: 'Release 1.2' });

function ask(world, action = RELEASE) {
  world.script(doing(action));
  world.say('please see to it', { from: 'lee' });
  // They are asked first whether their words may be passed on.
  if (action.type === 'SEND_MESSAGE') world.say('yes', { from: 'lee' });
  return lastCode(world);
}

function pair(world, person, userId) {
  const { code, digest } = newPairing();
  world.request(undefined, { type: 'OFFER_PAIRING', person, digest });
  hear(world, 'slack', userId, `pair ${code}`);
  expect(world.state.config.people[person].channels.slack).toBe(userId);
}

function change(world, edit) {
  const policy = edit(structuredClone(policyOf(world.state.config)));
  const basedOn = world.state.governance.policyVersion;
  expect(world.request('boss', { type: 'CHANGE_POLICY', policy, basedOn }).outcome).toBe('allowed');
}

/** An edit that sets the value at a path. */
const setting = (path, value) => (policy) => {
  const keys = path.split('.');
  const last = keys.pop();
  keys.reduce((parent, key) => parent[key], policy)[last] = value;
  return policy;
};

const statusOf = (world, code) => world.state.approvals.byCode.get(code).status;

describe('pairing', () => {
  it.each(['zhang', 'lee', 'boss'])('%s leaves a request waiting, and it then runs', (person) => {
    const world = teamWorld(WITH_SLACK);
    const code = ask(world);
    pair(world, person, 'U7');
    world.say(`approve ${code}`);
    expect(world.facts('task.created')).toMatchObject([{ title: 'Release 1.2' }]);
  });

  it('leaves an edit of the policy waiting, whose approval keeps the paired id', () => {
    const world = teamWorld(WITH_SLACK);
    world.configure({ ...TEAM, ...WITH_SLACK, allowAgents: ['analyst'] });
    const code = lastCode(world);
    pair(world, 'zhang', 'U7');
    world.say(`approve ${code}`);
    expect(world.facts('policy.changed').at(-1).changes).toMatchObject([{ path: 'allowAgents' }]);
    expect(world.state.config.people.zhang.channels.slack).toBe('U7');
  });

  it.each([
    ['gives that person another id', 'zhang', 'U8'],
    ['gives that id to another person', 'lee', 'U7'],
  ])('voids an edit that %s', (_, person, userId) => {
    const world = teamWorld(WITH_SLACK);
    const edit = setting(`people.${person}.channels.slack`, userId);
    world.configure(edit(structuredClone({ ...TEAM, ...WITH_SLACK })));
    const code = lastCode(world);
    pair(world, 'zhang', 'U7');
    expect(statusOf(world, code)).toBe('void');
  });
});

describe('a change of policy', () => {
  const toAll = message('Cake at four', { conversation_id: 'everyone' });

  it.each([
    ['a budget', 'pending', setting('budgets.day.tokens', 5_000_000)],
    ['another executor', 'pending', setting('executors.analyst.description', 'Counts')],
    ['a newcomer', 'pending', setting('people.kim', { channels: { webhook: 'kim' } })],
    ["a bystander's leaving", 'pending', (policy) => withoutPerson(policy, 'zhang')],
    ['a destination', 'pending', setting('destinations.everyone.conversation', 'press')],
    ['its executor', 'void', setting('executors.sre.runner.command', ['rm'])],
    ['who may be given work', 'void', setting('allowAgents', ['analyst'])],
    ['who approves', 'void', setting('approvals.approvers', ['zhang'])],
    ['the manager', 'void', setting('manager', 'zhang')],
    ["its requester's role", 'void', setting('people.lee.role', 'sales')],
    ["its requester's id", 'void', setting('people.lee.channels.webhook', 'new-lee')],
    ["its requester's leaving", 'void', (policy) => withoutPerson(policy, 'lee')],
    ['where its message goes', 'void', setting('destinations.everyone.conversation', 'x'), toAll],
  ])('about %s leaves a request %s', (_, status, edit, action) => {
    const world = teamWorld();
    const code = ask(world, action);
    change(world, edit);
    expect(statusOf(world, code)).toBe(status);
  });

  it('is not blamed for what a retirement voids', () => {
    const world = teamWorld();
    ask(world, toAll);
    happen(world, 'api', 'employee.retired', {});
    world.runFor(MINUTE);
    expect(world.sentTo('lee').at(-1)).toMatch(/^I am being retired, so these are cancelled:\n- /);
  });

  it('tells the requester and the approver of what it voids, which then cannot run', () => {
    const world = teamWorld();
    const code = ask(world);
    change(world, setting('allowAgents', ['analyst']));
    for (const person of ['lee', 'boss']) {
      expect(world.sentTo(person).at(-1)).toContain(`${code} is void`);
    }
    world.say(`approve ${code}`);
    expect(world.facts('task.created')).toEqual([]);
  });

  it('tells its approver first, of what waits and of what is asked for later', () => {
    const world = teamWorld();
    const [before, unrelated] = [ask(world), ask(world, toAll)];
    world.configure({ ...TEAM, allowAgents: ['analyst'] });
    const edit = lastCode(world);
    expect(world.sentTo('boss').at(-1)).toContain(
      `Approving it voids ${before}, which is waiting: the task "Release 1.2"`,
    );
    expect(world.sentTo('boss').at(-1)).not.toContain(unrelated);

    const later = ask(world);
    expect(world.sentTo('boss').join()).toContain(`${edit} would now also void ${later}`);
    world.say(`approve ${edit}`);
    const statuses = [before, unrelated, later].map((code) => statusOf(world, code));
    expect(statuses).toEqual(['void', 'pending', 'void']);
  });

  it("gives the manager only the code of a request that is another's to answer", () => {
    const approvals = { approvers: ['zhang'], expiresMs: DAY };
    const world = teamWorld({ approvals });
    const code = ask(world);
    world.configure({ ...TEAM, approvals, allowAgents: ['analyst'] });
    expect(world.sentTo('boss').at(-1)).toContain(`voids ${code}`);
    expect(world.sentTo('boss').join()).not.toContain('Release');
  });
});
