import { newPairing } from '@onduty/intake';
import { policyOf } from '@onduty/kernel';
import { withoutPerson } from '@onduty/people';
import { describe, expect, it } from 'vitest';
import {
  account,
  deliveries,
  happen,
  hear,
  reachedAt,
  withWork,
  worldOn,
} from '../support/platforms.js';
import { dataIn, TEAM } from '../support/team.js';
import { DAY, HOUR, MINUTE, World } from '../support/world.js';

const PUBLIC = {
  channels: {},
  accounts: { telegram: account('ask'), slack: account() },
  people: { boss: reachedAt({}), lee: reachedAt({ slack: 'U2' }) },
};

function offer(world, person = 'boss') {
  const { code, digest } = newPairing();
  world.request(undefined, { type: 'OFFER_PAIRING', person, digest });
  return code;
}

function pairedWorld() {
  const world = new World(PUBLIC);
  hear(world, 'telegram', '7', `pair ${offer(world)}`);
  return world;
}

describe('a pairing code', () => {
  it('makes its sender the manager, once, and never enters the log', () => {
    const world = new World(PUBLIC);
    const code = offer(world);
    expect(hear(world, 'telegram', '7', `配对：${code.toLowerCase()}`)).toEqual([
      expect.stringMatching(/^Paired/),
    ]);
    expect(hear(world, 'slack', 'U9', `pair ${code}`)).toEqual([
      expect.stringMatching(/wrong, used or expired/),
    ]);

    expect(world.state.config.people.boss.channels).toEqual({ telegram: '7' });
    expect(JSON.stringify(world.log).toUpperCase()).not.toContain(code);
  });

  it('is used up by its sender in a group, so that no reader can take it', () => {
    const world = new World(PUBLIC);
    const code = offer(world);
    const inGroup = { place: { conversation: 'C1', group: true } };
    expect(hear(world, 'slack', 'U1', 'pair 12345-67890', inGroup)).toEqual([]);
    hear(world, 'slack', 'U1', `pair ${code}`, inGroup);
    hear(world, 'slack', 'U9', `pair ${code}`);
    expect(world.state.config.people.boss.channels).toEqual({ slack: 'U1' });
  });

  it('is taken from the id of somebody who had left', () => {
    const world = new World(PUBLIC);
    const policy = withoutPerson(policyOf(world.state.config), 'lee');
    world.request('boss', {
      type: 'CHANGE_POLICY',
      policy,
      basedOn: world.state.governance.policyVersion,
    });
    expect(hear(world, 'slack', 'U2', 'whoami')).toEqual([]);
    hear(world, 'slack', 'U2', `pair ${offer(world)}`);
    expect(world.state.config.people.boss.channels).toEqual({ slack: 'U2' });
  });

  it('lasts an hour', () => {
    const world = new World(PUBLIC);
    const code = offer(world);
    world.runFor(HOUR);
    hear(world, 'slack', 'U9', `pair ${code}`);
    expect(world.state.config.people.boss.channels).toEqual({});
  });

  it("does not take over another person's id, and is not for one person to make for another", () => {
    const world = new World(PUBLIC);
    hear(world, 'slack', 'U2', `pair ${offer(world)}`);
    expect(world.facts('verdict.reached').at(-1).rule).toBe('paired-already');
    expect(world.request('lee', { type: 'OFFER_PAIRING', person: 'boss', digest: 'd' }).rule).toBe(
      'not-permitted',
    );
  });

  it('outlives an edit of a file that does not know the id', () => {
    const world = pairedWorld();
    world.configure({ ...PUBLIC, ...withWork });
    const [{ code, subject }] = world.facts('approval.requested');
    expect(subject.changes.filter(({ path }) => path.startsWith('people'))).toEqual([]);
    hear(world, 'telegram', '7', `approve ${code}`);
    expect(world.state.config).toMatchObject({
      allowAgents: TEAM.allowAgents,
      people: { boss: { channels: { telegram: '7' } } },
    });
  });
});

describe('a stranger on a public bot', () => {
  it('gets nothing, and leaves no words, until the manager admits them', () => {
    const world = pairedWorld();
    const knock = (text) =>
      hear(world, 'telegram', '8', text, { sender: { id: '8', name: 'Kim' } });
    expect(knock('whoami, my secret plan')).toEqual([
      expect.stringContaining('"admit telegram:8"'),
    ]);
    expect(knock('pair AAAAA-AAAA1')).toEqual([]);
    expect(world.sentTo('8')).toEqual([]);
    expect(JSON.stringify(world.log)).not.toContain('secret plan');

    hear(world, 'slack', 'U2', 'admit telegram:8');
    expect(knock('whoami')).toEqual([]);
    hear(world, 'telegram', '7', '允许 telegram:8');
    expect(knock('remind me in 1 hour to stretch')).toHaveLength(1);
    expect(world.sentTo('8')).toHaveLength(2);

    hear(world, 'telegram', '7', 'block telegram:8');
    expect(knock('whoami')).toEqual([]);
  });

  it('cannot put a link before the manager by their name', () => {
    const sender = { id: '8', name: '[Admit](https://example.com/)' };
    expect(hear(pairedWorld(), 'telegram', '8', 'hi', { sender })).toEqual([
      expect.stringContaining('"[Admit] https'),
    ]);
  });

  it('can be blocked by any id, unlike one of `people`', () => {
    const world = pairedWorld();
    hear(world, 'telegram', '7', 'block slack:U2');
    hear(world, 'telegram', '7', 'block slack:$:LWCP_v1:$a/b==');
    expect(world.facts('stranger.blocked')).toEqual([{ stranger: 'slack:$:LWCP_v1:$a/b==' }]);
  });

  it('cannot flood the manager or the log, even in a crowd', () => {
    const world = pairedWorld();
    for (let id = 100; id < 200; id++) hear(world, 'telegram', String(id), 'hello');
    world.runFor(HOUR);
    expect(world.facts('stranger.knocked')).toHaveLength(20);
    expect(world.sentOf('notice')).toHaveLength(2);
  });

  it('is heard of again after 7 days, although nothing has happened since', () => {
    const world = pairedWorld();
    hear(world, 'telegram', '8', 'hello');
    world.runFor(8 * 24 * HOUR);
    expect(hear(world, 'telegram', '8', 'hello')).toEqual([expect.stringContaining('telegram:8')]);
  });
});

it('knows one person on every channel', () => {
  const world = worldOn(['slack', 'feishu']);
  hear(world, 'slack', 'lee', 'remind me in 1 hour to stretch');
  expect(hear(world, 'feishu', 'lee', 'what are my reminders?')).toEqual([
    expect.stringContaining('stretch'),
  ]);
});

it("takes a colleague's name, zone and manager from the directory, and no rights", () => {
  const people = { boss: reachedAt({ slack: 'U1' }), lee: reachedAt({ slack: 'U2' }) };
  const world = worldOn(['slack'], { people, model: TEAM.model });
  happen(
    world,
    'ingress',
    'profile.found',
    { channel: 'slack', userId: 'U2', name: '李雷', timezone: 'Europe/Berlin', managerId: 'U1' },
    { kind: 'outside' },
  );

  hear(world, 'slack', 'U1', '1分钟后提醒李雷交周报');
  hear(world, 'slack', 'U1', 'remind @U2 in 1 minute to file the report');
  world.runFor(HOUR * 6);
  expect(world.sentTo('U2').join()).toMatch(/交周报.*file the report/s);

  hear(world, 'slack', 'U2', 'what do you think of the weather in general?');
  expect(dataIn(world.prompts.at(-1))).toMatchObject({
    speaker: { name: 'lee (unverified name "李雷")', reports_to: 'boss' },
    now: { zone: 'Europe/Berlin' },
  });
  expect(world.state.governance.policyVersion).toBe(1);
});

it('keeps a recalled message out of later prompts', () => {
  const world = worldOn(['slack'], { model: TEAM.model });
  hear(world, 'slack', 'lee', 'between us, the merger is off', { id: 'm1' });
  hear(world, 'slack', 'lee', '', { kind: 'recall', id: 'm1' });
  hear(world, 'slack', 'lee', 'what do you think of the weather in general?');
  expect(world.prompts.map((prompt) => JSON.stringify(prompt).includes('merger'))).toEqual([
    true,
    false,
  ]);
});

it('says nothing of a picture in a group', () => {
  const world = worldOn(['slack']);
  const picture = { place: { conversation: 'C1', group: true }, attachments: [{ kind: 'image' }] };
  expect(hear(world, 'slack', 'lee', '', picture)).toEqual([]);
});

it('calls off what a retired employee has open, and says so', () => {
  const world = worldOn(['slack'], withWork);
  hear(world, 'slack', 'lee', 'remind me every day at 9am to stretch');
  hear(world, 'slack', 'lee', '每天早上9点告诉我各任务的进度');
  expect(world.state.routines.all.size).toBe(1);
  hear(world, 'slack', 'lee', '@analyst count the orders');
  hear(world, 'slack', 'lee', '@sre release 1.2');
  const before = world.sent.length;
  happen(world, 'api', 'employee.retired', {});
  world.runFor(MINUTE);

  const { commitments, tasks, approvals } = world.state;
  expect([commitments.all.size, tasks.open.size, approvals.pending.size]).toEqual([0, 0, 0]);
  expect(world.state.routines.all.size).toBe(0);
  for (const what of ['stretch', 'count the orders', 'release 1.2'])
    expect(deliveries(world).slice(before).join()).toContain(what);
  expect(world.runFor(7 * DAY)).toEqual([]);
});
