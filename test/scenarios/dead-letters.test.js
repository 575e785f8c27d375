import { describe, expect, it } from 'vitest';
import { hear, worldOn } from '../support/platforms.js';
import { brief, briefs, feed, history, routineWorld } from '../support/routines.js';
import { teamWorld } from '../support/team.js';
import { Watch } from '../support/watch.js';
import { claim } from '../support/worker.js';
import { DAY, HOUR, MINUTE, shanghai } from '../support/world.js';

const confirmed = { outcome: 'confirmed' };
const down = { outcome: 'not_sent', reason: 'HTTP 503' };
const refused = { outcome: 'rejected', reason: 'HTTP 410' };
const lee = { from: 'lee' };

const office = (overrides) => teamWorld({ model: undefined, ...overrides });
const deadLetters = (world) => [...world.state.outbox.givenUp.keys()];
const settle = (world, messageId, resend = true) =>
  world.request('boss', { type: 'SETTLE_MESSAGE', messageId, resend }).rule;
const notices = (world) => world.sentTo('boss').filter((text) => text.includes('could not be'));

/** Has the channel refuse one kind of message while `meanwhile` runs, and gives the last that died. */
function refusing(world, kind, meanwhile) {
  world.channel = (delivery) => (delivery.kind === kind ? refused : confirmed);
  meanwhile();
  world.channel = () => confirmed;
  expect(deadLetters(world)).not.toEqual([]);
  return deadLetters(world).at(-1);
}

function withDeadReminder(when = 'in 1 minute', overrides) {
  const world = office(overrides);
  world.say(`remind me ${when} to stretch`, lee);
  return { world, id: refusing(world, 'reminder', () => world.runFor(2 * MINUTE)) };
}

describe('a message that was given up', () => {
  function expectWithdrawn(world, id) {
    const { length } = world.attempts;
    expect(world.facts('message.withdrawn')).toContainEqual({ messageId: id });
    expect(settle(world, id)).toBe('unknown-message');
    expect(world.attempts).toHaveLength(length);
  }

  it.each([
    ['in 1 minute', { kind: 'cancel' }],
    ['in 1 minute', { kind: 'acknowledge' }],
    ['in 1 minute', { kind: 'move', dueAt: '2027-01-04T09:00:00.000Z' }],
    ['in 1 minute', { kind: 'snooze', until: '2027-01-04T09:00:00.000Z' }],
    ['every day at 10:01am', { kind: 'acknowledge' }],
  ])('cannot be resent once its reminder %s has had %o', (when, change) => {
    const { world, id } = withDeadReminder(when);
    const [commitmentId] = world.state.commitments.all.keys();
    world.request('lee', { type: 'UPDATE_COMMITMENT', commitmentId, change });
    expectWithdrawn(world, id);
  });

  it('can still be resent when its reminder is overdue, or another is cancelled', () => {
    const { world, id } = withDeadReminder();
    world.say('remind me at 3pm to pay the invoice', lee);
    world.say('cancel the invoice reminder', lee);
    world.runFor(2 * DAY);
    expect(settle(world, id)).toBe('manager');
    expect(world.sentTo('lee').at(-1)).toMatch(/^Reminder: stretch\n.*late/);
  });

  it('gives way to a later occurrence only when that has arrived', () => {
    const { world, id } = withDeadReminder('every day at 10:01am');
    refusing(world, 'reminder', () => world.runFor(DAY));
    expect(deadLetters(world)).toHaveLength(2);
    world.runFor(DAY);
    expect(deadLetters(world)).toEqual([]);
    expectWithdrawn(world, id);
  });

  it('cannot be resent once its approval is settled', () => {
    const world = office();
    const id = refusing(world, 'approval', () => world.say('@sre release 1.2', lee));
    world.say(`reject ${world.facts('approval.requested')[0].code}`);
    expectWithdrawn(world, id);
  });

  it.each([{ kind: 'cancel' }, { kind: 'answer', words: 'the north' }])(
    "cannot be resent once its task's question has had %o",
    (change) => {
      const world = office();
      world.say('@analyst find why sales fell', lee);
      const id = refusing(world, 'question', () => claim(world).finish('blocked', 'Which region?'));
      const [taskId] = world.state.tasks.all.keys();
      world.request('lee', { type: 'UPDATE_TASK', taskId, change });
      expectWithdrawn(world, id);
    },
  );

  it('cannot be resent once the same result has arrived by itself', () => {
    const world = office();
    world.say('@analyst find why sales fell', lee);
    const id = refusing(world, 'result', () => claim(world).finish('completed', 'The weather'));
    world.runFor(HOUR);
    expect(world.sentOf('result')).toHaveLength(1);
    expectWithdrawn(world, id);
  });

  it('cannot be resent once its notification is cancelled', () => {
    const world = office();
    const notification = { type: 'NOTIFY', to: 'lee', text: 'The build is red', key: 'build' };
    const id = refusing(world, 'notice', () => world.request('lee', notification));
    expect(world.request('lee', { type: 'CANCEL_NOTIFICATION', key: 'build' }).rule).toBe(
      'cancelled',
    );
    expectWithdrawn(world, id);
  });

  it('is withdrawn even if the coordinator dies right after the cancellation', () => {
    const { world, id } = withDeadReminder();
    world.post('cancel the stretch reminder', lee);
    world.step('loop');
    world.step('coordinator');
    world.restartAt(world.now + MINUTE);
    expectWithdrawn(world, id);
  });
});

it('does not ask in the morning a question whose task was cancelled in the night', () => {
  const world = office({ now: shanghai('22:50') });
  world.say('@analyst find why sales fell', lee);
  world.runUntil(shanghai('23:10'));
  const worker = claim(world);
  worker.finish('blocked', 'Which region?');
  const [taskId] = world.state.tasks.all.keys();
  world.request('boss', { type: 'UPDATE_TASK', taskId, change: { kind: 'cancel' } });
  expect(world.runFor(DAY).join('\n')).not.toContain('Which region?');
  expect(world.facts('message.queued').map(({ kind }) => kind)).toContain('question');
});

describe('the notice that a message could not be delivered', () => {
  const atNight = () => withDeadReminder('in 1 minute', { now: shanghai('23:30') });

  it('goes in the morning, if nobody has dealt with the message', () => {
    const { world } = atNight();
    world.runFor(DAY);
    expect(notices(world)).toHaveLength(1);
  });

  it.each([
    ['resent', (world, id) => settle(world, id)],
    ['dismissed', (world, id) => settle(world, id, false)],
    ['cancelled', (world) => world.say('cancel the stretch reminder', lee)],
  ])('does not go once it is %s', (_, dealWith) => {
    const { world, id } = atNight();
    dealWith(world, id);
    world.runFor(DAY);
    expect(notices(world)).toEqual([]);
  });

  it('goes once if the resend is refused too', () => {
    const { world, id } = atNight();
    refusing(world, 'reminder', () => settle(world, id));
    world.runFor(DAY);
    expect(
      notices(world)
        .join()
        .match(/could not be/g),
    ).toHaveLength(1);
  });

  it('does not go after a late receipt', () => {
    const world = worldOn(['dingtalk'], { now: shanghai('23:30'), outbox: { repeatInDoubt: [] } });
    hear(world, 'dingtalk', 'lee', 'remind me in 1 minute to stretch');
    world.channel = ({ kind }) => (kind === 'reminder' ? undefined : confirmed);
    world.runFor(5 * MINUTE);
    expect(deadLetters(world)).toHaveLength(1);
    world.answer(world.inFlight[0], confirmed);
    expect(world.runFor(DAY)).toEqual([]);
  });

  it('is no dead letter itself once the message is dealt with, even if it was resent', () => {
    const world = office();
    world.channel = () => refused;
    world.say('hello', lee);
    const [reply, notice] = deadLetters(world);
    settle(world, notice);
    expect(deadLetters(world)).toHaveLength(2);
    settle(world, reply, false);
    expect(deadLetters(world)).toEqual([]);
  });
});

describe('a brief that is resent', () => {
  function morningWith(answer) {
    const { world, web } = routineWorld({ morning: brief({ blog: feed('blog') }) });
    web.publish('blog', 'Launch');
    world.channel = ({ kind }) => (kind === 'brief' ? answer : confirmed);
    world.runUntil(shanghai('08:10'));
    const queued = world.events.find(({ data }) => data.text && data.kind === 'brief');
    return { world, web, id: queued.id };
  }

  it.each([
    [refused, ['undelivered', 'delivered', 'silent']],
    [down, ['delivered', 'silent']],
  ])('counts as delivered, and is not repeated in the next: %o', (answer, expected) => {
    const { world, id } = morningWith(answer);
    world.channel = () => confirmed;
    settle(world, id);
    world.runFor(DAY);
    expect(history(world)).toEqual(expected);
    expect(briefs(world)).toEqual([expect.stringContaining('Launch')]);
  });

  it('counts at the second resend too', () => {
    const { world, id } = morningWith(refused);
    const copy = refusing(world, 'brief', () => settle(world, id));
    settle(world, copy);
    world.runFor(DAY);
    expect(history(world)).toEqual(['undelivered', 'delivered', 'silent']);
  });

  it('cannot be, once the next has taken its items', () => {
    const { world, id } = morningWith(refused);
    world.channel = () => confirmed;
    world.runFor(DAY);
    expect(settle(world, id)).toBe('unknown-message');
    expect(briefs(world)).toEqual([expect.stringContaining('Launch')]);
  });

  it('gives way to the next if it is still not through by then', () => {
    const { world, id } = morningWith(refused);
    world.channel = () => (world.now < shanghai('08:30', '2027-01-05') ? down : confirmed);
    settle(world, id);
    world.runFor(DAY + HOUR);
    expect(briefs(world)).toEqual([expect.stringContaining('Launch')]);
  });
});

describe('the incident for dead letters', () => {
  async function watched() {
    const { world, id } = withDeadReminder();
    const watch = new Watch(world);
    expect(await watch.runFor(3 * MINUTE)).toEqual(['opened dead_letter webhook']);
    return { world, watch, id };
  }

  it.each([
    ['resent', (world, id) => settle(world, id)],
    ['dismissed', (world, id) => settle(world, id, false)],
    ['cancelled', (world) => world.say('cancel the stretch reminder', lee)],
  ])("holds nobody's words, and closes once the message is %s", async (_, dealWith) => {
    const { world, watch, id } = await watched();
    expect(watch.alerts[0].incident.summary).not.toContain('stretch');
    dealWith(world, id);
    expect(await watch.runFor(MINUTE)).toEqual(['closed dead_letter webhook']);
  });

  it('hides no later outage of the channel when it is acknowledged', async () => {
    const { world, watch } = await watched();
    await watch.acknowledge();
    world.channel = () => down;
    world.say('hello', lee);
    expect(await watch.runFor(5 * MINUTE)).toEqual(['opened undeliverable webhook']);
  });

  it('does not open for a message that another channel has taken', async () => {
    const world = worldOn(['slack', 'telegram']);
    world.channel = ({ address }) => (address.channel === 'slack' ? refused : confirmed);
    expect(hear(world, 'slack', 'boss', 'hello')).toHaveLength(1);
    expect(await new Watch(world).runFor(5 * MINUTE)).toEqual([]);
  });
});
