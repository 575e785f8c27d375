import { following, NO_SPEND } from '@onduty/kernel';
import { describe, expect, it } from 'vitest';
import { doing, inGroup, message, task, TEAM, teamWorld } from '../support/team.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai } from '../support/world.js';

const MIGRATE = '@sre migrate the orders. Rollback: restore the dump';

function asked(text = '@analyst find A', overrides, options) {
  const world = teamWorld({ model: undefined, ...overrides });
  world.say(text, options);
  return world;
}

const standings = (world) =>
  [...world.state.tasks.all.values()].map(({ title, status }) => `${title}: ${status}`);

/** Puts the result of the last attempt in the log, and runs nothing. */
function returned(world, status) {
  const { taskId, attempt } = world.facts('attempt.started').at(-1);
  const emit = following(world.state.tasks.all.get(taskId).cause, world.tick);
  const result = { status, summary: 'Restarted' };
  world.commit('workers', [emit('work.returned', { taskId, attempt, result, spent: NO_SPEND })]);
}

describe('the conclusion of a write', () => {
  it('says that it is done when a cancellation comes just too late', () => {
    const world = asked('@sre restart the cache');
    claim(world);
    returned(world, 'completed');
    world.now += SECOND;
    world.post('never mind');
    world.step('loop');
    world.now += SECOND;
    world.run();
    expect(standings(world)).toEqual(['restart the cache: completed']);
  });

  it('believes a result that comes just as its worker is given up for lost', () => {
    const world = asked('@sre restart the cache');
    claim(world);
    world.now += MINUTE;
    world.step('coordinator');
    returned(world, 'completed');
    expect(world.runFor(0)).toEqual([expect.stringMatching(/^Done/)]);
  });

  it.each(['@sre restart the cache', '@sre release 1.2'])(
    'spares a retry that has not begun, when the first try turns out done: %s',
    (request) => {
      const world = asked(request);
      if (world.state.approvals.pending.size > 0) world.say('approve');
      const worker = claim(world);
      world.runFor(MINUTE);
      world.say('retry');
      expect(worker.finish('completed', 'It is done')).toEqual([expect.stringMatching(/^Done/)]);
      expect([claim(world), world.state.approvals.pending.size]).toEqual([undefined, 0]);
    },
  );

  it('warns when it stopped part of the way through', () => {
    const world = asked('@sre restart the cache');
    claim(world).finish('blocked', 'The second node too?');
    expect(world.say('never mind')[0]).toContain('may have changed some things');
  });

  it.each([
    ['is called off', (world) => world.say('never mind')],
    ['finds no worker', (world) => world.runFor(2 * DAY)],
  ])('warns when its rollback %s', (_, end) => {
    const world = asked(MIGRATE);
    claim(world).finish('failed', 'Column missing');
    end(world);
    expect(world.sentOf('result')[0].text).toContain('its rollback did not run');
  });

  it('waits for its rollback through a pause that outlasts its deadline', () => {
    const world = asked(MIGRATE);
    claim(world).finish('failed', 'Column missing');
    world.say('stop');
    world.runFor(2 * DAY);
    world.say('resume');
    expect(claim(world).finish('completed', 'Restored')[0]).toMatch(/^Failed, and rolled back/);
  });

  it('waits for the person when it was cut off by its very deadline', () => {
    const sre = { ...TEAM.executors.sre, deadlineMs: 10 * SECOND };
    const world = asked('@sre restart the cache', { executors: { ...TEAM.executors, sre } });
    claim(world);
    world.runFor(HOUR);
    world.say('retry');
    expect(claim(world).finish('completed', 'Restarted')[0]).toMatch(/^Done/);
  });
});

describe('"never mind"', () => {
  it.each([
    ['a task', '@sre restart the cache'],
    ['a reminder', 'remind me at 3pm to call Sam'],
  ])('takes back %s of the same burst, and not an older task', (_, request) => {
    const world = asked(undefined, { inbox: { settleMs: SECOND } });
    world.runFor(MINUTE);
    world.post(request);
    world.post('never mind');
    expect(world.runFor(MINUTE)).toEqual([expect.stringContaining("I won't")]);
    expect(standings(world)).toEqual(['find A: dispatched']);
    expect(world.open()).toEqual(['find A: pending']);
  });

  it('is not for a task in another thread, though a question about it may be', () => {
    const world = asked(undefined, {}, { ...inGroup, thread: 'a' });
    world.say('never mind', { ...inGroup, thread: 'b' });
    expect(world.say('any news?', { ...inGroup, thread: 'b' })[0]).toContain(
      'waiting for a worker',
    );
  });

  it("is not for a task when it answers the model's question about something else", () => {
    const world = teamWorld();
    const question = { decision: 'ASK_HUMAN', actions: [message('Into which language?')] };
    world.script(doing(task('analyst')), question, { decision: 'IGNORE' });
    world.say('why did sales fall?');
    world.say('translate the notice');
    world.say('never mind');
    expect(standings(world)).toEqual(['Do the work: dispatched']);
  });

  it('is for the newer request, and not an older write in doubt', () => {
    const world = asked('@sre restart the cache');
    claim(world);
    world.runFor(MINUTE);
    world.say('@analyst find A');
    expect(world.say('never mind')[0]).toMatch(/^Cancelled: find A/);
  });
});

describe('an answer', () => {
  it('is not a message that was written before the question went out', () => {
    const world = asked(undefined, { now: shanghai('22:00') });
    world.runUntil(shanghai('23:30'));
    expect(claim(world).finish('blocked', 'Which region?')).toEqual([]);
    world.runFor(7 * HOUR);
    world.say('the train is late');
    expect(standings(world)).toEqual(['find A: blocked']);
    world.runFor(MINUTE);
    world.say('the north');
    expect(standings(world)).toEqual(['find A: dispatched']);
  });

  it('is to the question that was asked last', () => {
    const world = asked();
    world.say('@analyst find B');
    const [first, second] = [claim(world, 'find A'), claim(world, 'find B')];
    second.finish('blocked', 'Which year?');
    world.runFor(SECOND);
    first.finish('blocked', 'Which region?');
    expect(world.say('the north')).toEqual(['Thanks. Going on with: find A']);
  });

  it.each(['yes', 'no', 'ok', '好的', '是的', 'March 3', '3点'])(
    'may be as short as "%s"',
    (text) => {
      const world = asked();
      claim(world).finish('blocked', 'Shall I go on, and from when?');
      world.say(text);
      expect(standings(world)).toEqual(['find A: dispatched']);
    },
  );

  it("is not a colleague's question, even one that quotes the request", () => {
    const legal = { ...TEAM.executors.analyst, runner: { kind: 'human', person: 'lee' } };
    const world = asked('@legal read the contract', {
      executors: { legal },
      allowAgents: ['legal'],
    });
    const { id } = world.events.findLast(
      ({ type, data }) => type === 'message.queued' && data.recipient.person === 'lee',
    );
    world.say('which contract?', { from: 'lee', replyTo: id });
    expect(standings(world)).toEqual(['read the contract: supervising']);
  });
});

it('starts no write on a keyword in passing', () => {
  const operations = { run: { level: 'L1', category: 'change' } };
  const ops = { ...TEAM.executors.analyst, operations, keywords: ['deploy'] };
  const world = asked("don't deploy today", { executors: { ops }, allowAgents: ['ops'] });
  world.say('@ops deploy the docs');
  expect(standings(world)).toEqual(['deploy the docs: dispatched']);
});

it('reports a project whose subtasks all return as much as they may', () => {
  const world = teamWorld();
  const keys = Array.from({ length: 11 }, (_, n) => `part${n}`);
  const subtasks = keys.map((key) => ({ key, title: key, assigned_to: 'analyst' }));
  const last = { title: 'Sum up', assigned_to: 'analyst', depends_on: keys };
  world.script(doing({ type: 'CREATE_TASK', title: 'Survey', subtasks: [...subtasks, last] }));
  world.say('survey the market');

  const twenty = (make) => Array.from({ length: 20 }, (_, n) => make(n));
  const most = (letter) => ({
    artifacts: twenty(() => ({ name: '名'.repeat(200), text: '文'.repeat(2000) })),
    risks: twenty(() => '险'.repeat(2000)),
    findings: twenty((n) => ({ name: `finding ${n}`, value: letter.repeat(200) })),
  });
  for (const letter of '甲乙丙丁戊己庚辛壬癸子丑') {
    const worker = claim(world);
    expect(Buffer.byteLength(JSON.stringify(worker.contract))).toBeLessThan(600_000);
    worker.finish('completed', '结'.repeat(8000), most(letter));
  }
  expect(world.sentOf('result')).toMatchObject([{ text: expect.stringMatching(/^Done: Survey/) }]);
});
