import { describe, expect, it } from 'vitest';
import { deliveries, happen, hear, worldOn } from '../support/platforms.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai } from '../support/world.js';

const notify = (world, text, more, by) =>
  world.request(by, { type: 'NOTIFY', to: 'boss', text, ...more });
const present = (world) =>
  happen(world, 'api', 'presence.reported', { person: 'boss', channel: 'local' });
const failing =
  (results) =>
  ({ address }) =>
    results[address.channel] ?? { outcome: 'confirmed' };
const REFUSED = { outcome: 'rejected', reason: 'blocked' };
const DOWN = { outcome: 'not_sent', reason: 'ECONNREFUSED' };

describe("a person's channels", () => {
  it('are tried in their order, and a reminder can be answered where it arrived', () => {
    const world = worldOn(['telegram', 'slack', 'feishu']);
    hear(world, 'telegram', 'boss', 'remind me in 1 minute to stretch');
    world.channel = failing({ telegram: REFUSED, slack: DOWN });
    world.runFor(5 * MINUTE);
    expect(deliveries(world).slice(1)).toEqual([
      expect.stringMatching(/^feishu: Reminder: stretch/),
    ]);

    hear(world, 'feishu', 'boss', 'done');
    expect(world.open()).toEqual([]);
  });

  it('come round again while any of them may mend', () => {
    const world = worldOn(['slack', 'telegram']);
    world.channel = failing({ slack: DOWN, telegram: REFUSED });
    notify(world, 'done');
    world.runFor(HOUR);
    world.channel = failing({ telegram: REFUSED });
    world.runFor(HOUR);
    expect(deliveries(world)).toEqual(['slack: done']);
    expect(world.attempts.filter(({ address }) => address.channel === 'telegram')).toHaveLength(1);
  });

  it('end in a dead letter when all refuse', () => {
    const world = worldOn(['slack', 'telegram']);
    world.channel = () => REFUSED;
    notify(world, 'done');
    world.runFor(DAY);
    expect([world.attempts.length, world.state.outbox.givenUp.size]).toEqual([2, 1]);
  });

  it('are not left for a rate limit', () => {
    const world = worldOn(['slack', 'telegram']);
    world.channel = failing({ slack: { ...DOWN, retryAfterMs: MINUTE } });
    notify(world, 'done');
    world.runFor(HOUR);
    expect(world.facts('message.rerouted')).toEqual([]);
  });

  it('take held messages along as one, without holding them again', () => {
    const world = worldOn(['slack', 'telegram'], { now: shanghai('02:00') });
    world.channel = failing({ slack: REFUSED });
    notify(world, 'one');
    notify(world, 'two');
    world.runUntil(shanghai('08:01'));
    expect(deliveries(world)).toEqual(['telegram: one\n\ntwo']);
  });

  it("never take a group's message", () => {
    const destinations = { team: { channel: 'slack', conversation: 'C1', group: true } };
    const world = worldOn(['slack', 'telegram'], { destinations });
    world.channel = ({ address }) => (address.group ? REFUSED : { outcome: 'confirmed' });
    notify(world, 'done', { to: 'team' });
    world.runFor(MINUTE);
    expect(deliveries(world)).toEqual([
      expect.stringMatching(/^slack: My message to team could not/),
    ]);
  });
});

describe('presence', () => {
  it('brings a message to the console for two minutes, and then to the phone', () => {
    const world = worldOn(['dingtalk']);
    present(world);
    world.runFor(119 * SECOND);
    notify(world, 'one');
    world.runFor(SECOND);
    notify(world, 'two');
    expect(deliveries(world)).toEqual(['local: one', 'dingtalk: two']);
  });

  it('leaves a reply where the question was asked', () => {
    const world = worldOn(['dingtalk']);
    present(world);
    hear(world, 'dingtalk', 'boss', 'whoami');
    expect(world.sent).toMatchObject([{ address: { channel: 'dingtalk' } }]);
  });

  it('falls back to the phone when the page has been closed', () => {
    const world = worldOn(['dingtalk']);
    world.channel = failing({ local: DOWN });
    present(world);
    notify(world, 'done');
    world.runFor(2 * SECOND);
    expect(deliveries(world)).toEqual(['dingtalk: done']);
  });

  it('sends a reminder that was set at the console to the phone of someone who has left it', () => {
    const world = worldOn(['dingtalk']);
    const typed = world.post('remind me in 10 minutes to stretch', { bot: true });
    const address = { channel: 'local', conversation: 'boss', group: false };
    happen(
      world,
      'ingress',
      'message.received',
      { ...typed.data, address },
      { kind: 'person', person: 'boss' },
    );
    world.runFor(11 * MINUTE);
    expect(world.sent.map(({ address, kind }) => `${address.channel} ${kind}`)).toEqual([
      'local reply',
      'dingtalk reminder',
    ]);
  });

  it('ends the night for someone who is up', () => {
    const world = worldOn(['dingtalk'], { now: shanghai('02:00') });
    notify(world, 'done');
    expect(world.runFor(HOUR)).toEqual([]);
    present(world);
    world.run();
    expect(deliveries(world)).toEqual(['local: done']);
  });
});

describe('a notification', () => {
  const inTenMinutes = (world) => ({
    key: 'k',
    sendAt: new Date(world.now + 10 * MINUTE).toISOString(),
  });
  const cancel = (world, by) => world.request(by, { type: 'CANCEL_NOTIFICATION', key: 'k' }).rule;

  it('is told once under its key, through a restart, for a week', () => {
    const world = worldOn(['slack']);
    notify(world, 'one', { key: 'k' });
    world.restartAt(world.now + 6 * DAY);
    expect(notify(world, 'two', { key: 'k' }).rule).toBe('told-already');
    world.runFor(2 * DAY);
    notify(world, 'three', { key: 'k' });
    expect(deliveries(world)).toEqual(['slack: one', 'slack: three']);
  });

  it('waits for its time, whatever else happens in its conversation', () => {
    const world = worldOn(['slack']);
    notify(world, 'still waiting', inTenMinutes(world));
    hear(world, 'slack', 'boss', 'whoami');
    notify(world, 'another');
    expect(world.runFor(9 * MINUTE)).toEqual([]);
    expect(world.runFor(MINUTE)).toEqual(['still waiting']);
  });

  it('can be called off by whoever asked for it, which frees its key', () => {
    const world = worldOn(['slack']);
    notify(world, 'first', inTenMinutes(world));
    expect([cancel(world, 'lee'), cancel(world)]).toEqual(['nothing-waiting', 'cancelled']);
    notify(world, 'second', inTenMinutes(world));
    expect(world.runFor(HOUR)).toEqual(['second']);
    expect(cancel(world)).toBe('too-late');
  });

  it('goes from a person only to themselves', () => {
    const world = worldOn(['slack']);
    expect([
      notify(world, 'x', {}, 'lee').rule,
      notify(world, 'x', { to: 'lee' }, 'lee').rule,
    ]).toEqual(['not-permitted', 'notify']);
  });
});
