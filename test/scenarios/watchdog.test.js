import { foldCommit } from '@onduty/employee';
import { readWatchdogSettings } from '@onduty/watchdog';
import { describe, expect, it } from 'vitest';
import { teamWorld } from '../support/team.js';
import { Watch } from '../support/watch.js';
import { DAY, HOUR, MINUTE, SECOND, shanghai, World } from '../support/world.js';

const SERVICES = ['loop', 'coordinator', 'scheduler', 'outbox'];

async function watching(world = new World(), count = 1) {
  const watch = new Watch(world, count);
  await watch.runFor(2 * MINUTE);
  return { world, watch };
}

async function withFrozenScheduler(count) {
  const { world, watch } = await watching(new World(), count);
  world.say('remind me in 1 minute to stretch');
  world.down.add('scheduler');
  expect(await watch.runFor(3 * MINUTE)).toEqual(['opened stalled scheduler']);
  return { world, watch };
}

describe('a healthy system', () => {
  it('has nothing written to it while it is idle', async () => {
    const world = new World();
    const { length } = world.log;
    expect(await new Watch(world).runFor(DAY)).toEqual([]);
    expect(world.log).toHaveLength(length);
  });

  it('may let a burst settle', async () => {
    const { world, watch } = await watching(new World({ inbox: { settleMs: 5 * MINUTE } }));
    world.post('remind me tomorrow to stretch');
    expect(await watch.runFor(10 * MINUTE)).toEqual([]);
    expect(world.sent).toHaveLength(1);
  });

  it('may hold a message through the night', async () => {
    const { world, watch } = await watching(new World({ now: shanghai('22:50') }));
    world.say('remind me in 1 minute to stretch, until I confirm');
    expect(await watch.runFor(3 * HOUR)).toEqual([]);
    expect(world.facts('message.held')).not.toEqual([]);
  });

  it('may wait for a terminal to be opened', async () => {
    const { world, watch } = await watching(new World({ channels: {} }));
    const to = { channel: 'local', conversation: 'boss', group: false };
    const event = world.post('hello');
    const data = { ...event.data, externalId: 'typed', address: to, text: 'remind me at 3pm' };
    world.channel = ({ address }) => ({
      outcome: address.channel === 'local' ? 'not_sent' : 'confirmed',
      reason: 'no terminal is open',
    });
    world.commit('ingress', [{ ...event, id: 'typed', data }]);
    expect(await watch.runFor(HOUR)).toEqual([]);
    expect(world.facts('send.failed').length).toBeGreaterThan(10);
  });

  it('may wait for a model, but not for ever', async () => {
    const { world, watch } = await watching(teamWorld());
    world.model = () => undefined;
    world.say('what do you make of the numbers?');
    expect(await watch.runFor(10 * MINUTE + 50 * SECOND)).toEqual([]);
    expect(await watch.runFor(MINUTE)).toEqual(['opened stalled loop']);
  });
});

describe('a frozen service', () => {
  it.each([...SERVICES, 'projector'])('is named, and no other: %s', async (service) => {
    const { world, watch } = await watching();
    world.down.add(service);
    world.say('remind me in 10 seconds to stretch');
    expect(await watch.runFor(50 * SECOND)).toEqual([]);
    expect(await watch.runFor(10 * MINUTE)).toEqual([`opened stalled ${service}`]);

    world.down.clear();
    expect(await watch.runFor(2 * HOUR)).toEqual([`closed stalled ${service}`]);
    expect(world.sentOf('reminder')).toHaveLength(1);
  });

  it('is raised every hour until it is acknowledged, and again when it comes back', async () => {
    const { world, watch } = await withFrozenScheduler();
    expect(await watch.runFor(2 * HOUR)).toEqual(Array(2).fill('repeated stalled scheduler'));
    await watch.acknowledge();
    expect(await watch.runFor(5 * HOUR)).toEqual([]);

    world.down.clear();
    expect(await watch.runFor(MINUTE)).toEqual(['closed stalled scheduler']);
    world.say('remind me in 1 minute to rest');
    world.down.add('scheduler');
    expect(await watch.runFor(3 * MINUTE)).toEqual(['opened stalled scheduler']);
  });

  it('is not raised again by a watchdog that restarts', async () => {
    const { world, watch } = await withFrozenScheduler();
    world.shard = world.replay();
    watch.restart();
    expect(await watch.runFor(30 * MINUTE)).toEqual([]);
    world.down.clear();
    expect(await watch.runFor(MINUTE)).toEqual(['closed stalled scheduler']);
  });

  it('is spoken of once by two watchdogs that race', async () => {
    const { world, watch } = await withFrozenScheduler(2);
    expect(world.facts('incident.opened')).toHaveLength(2);
    expect(await watch.runFor(HOUR)).toEqual(['repeated stalled scheduler']);
    world.down.clear();
    expect(await watch.runFor(MINUTE)).toEqual(['closed stalled scheduler']);
  });

  it('is not blamed for a night in which the machine slept', async () => {
    const { world, watch } = await watching();
    world.say('remind me in 1 hour to stretch');
    world.now += 8 * HOUR;
    world.down.add('scheduler');
    expect(await watch.runFor(40 * SECOND)).toEqual([]);
  });
});

describe('an outage', () => {
  it('of NATS is one incident, which is written down afterwards', async () => {
    const { world, watch } = await watching();
    world.say('remind me in 1 minute to stretch');
    world.down = new Set(['nats', ...SERVICES]);
    expect(await watch.runFor(90 * MINUTE)).toEqual([
      'opened unreachable nats',
      'repeated unreachable nats',
    ]);
    await watch.acknowledge();
    expect(await watch.runFor(3 * HOUR)).toEqual([]);
    expect(world.facts('incident.opened')).toEqual([]);

    // The services take a little longer to come back.
    world.down.delete('nats');
    expect(await watch.runFor(40 * SECOND)).toEqual([]);
    world.down.clear();
    expect(await watch.runFor(5 * MINUTE)).toEqual(['closed unreachable nats']);
    expect(world.events.map(({ type }) => type).filter((type) => /^incident/.test(type))).toEqual([
      'incident.opened',
      'incident.repeated',
      'incident.acknowledged',
      'incident.closed',
    ]);
  });

  it('that comes and goes is one incident', async () => {
    const { world, watch } = await watching();
    watch.meanwhile = () => {
      if (world.now % (40 * SECOND) === 0) world.down.add('nats');
      else world.down.delete('nats');
    };
    expect(await watch.runFor(30 * MINUTE)).toEqual(['opened unreachable nats']);
  });

  it('does not end the incidents that it hides', async () => {
    const { world, watch } = await withFrozenScheduler();
    world.down = new Set(['nats']);
    expect(await watch.runFor(10 * MINUTE)).toEqual(['opened unreachable nats']);
  });

  it('of room on the disk is told at once, and not blamed on the services that wait', async () => {
    const { world, watch } = await watching();
    world.down = new Set(['disk', 'loop']);
    world.say('remind me tomorrow to stretch');
    expect(await watch.runFor(20 * SECOND)).toEqual(['opened disk_full nats']);
    expect(await watch.runFor(10 * MINUTE)).toEqual([]);
    world.down.clear();
    expect(await watch.runFor(5 * MINUTE)).toEqual(['closed disk_full nats']);
  });

  it('of Postgres is not blamed on the projector', async () => {
    const { world, watch } = await watching();
    world.down.add('postgres');
    world.say('remind me tomorrow to stretch');
    expect(await watch.runFor(10 * MINUTE)).toEqual(['opened unreachable postgres']);
    world.down.clear();
    expect(await watch.runFor(10 * MINUTE)).toEqual(['closed unreachable postgres']);
  });

  it('of a channel is not blamed on the outbox', async () => {
    const { world, watch } = await watching();
    world.channel = () => ({ outcome: 'not_sent', reason: 'HTTP 503' });
    world.say('remind me tomorrow to stretch');
    expect(await watch.runFor(30 * MINUTE)).toEqual(['opened undeliverable webhook']);
    world.channel = () => ({ outcome: 'confirmed' });
    expect(await watch.runFor(10 * MINUTE)).toEqual(['closed undeliverable webhook']);
  });
});

it('reports a halted employee, and no service for the work that it leaves', async () => {
  const { world, watch } = await watching();
  const unreadable = [{ employee: 'bo', reason: 'not a type of event' }];
  const stranded = { ...world.events[0], employee: 'bo' };
  const position = { sequence: world.log.length, writer: 'api' };
  foldCommit(world.shard, position, { id: 'a', epoch: 1, events: [stranded], unreadable: [] });
  foldCommit(world.shard, position, { id: 'b', epoch: 1, events: [], unreadable });
  expect(await watch.runFor(10 * MINUTE)).toEqual(['opened halted bo']);
});

it('names the setting that is wrong', () => {
  const reading = (env) => () => readWatchdogSettings(env);
  expect(reading({ ONDUTY_ALERT_URL: 'http://127.0.0.1/' })).toThrow(/ONDUTY_ALERT_SECRET/);
  expect(reading({ ONDUTY_HEARTBEAT_URL: 'ping me' })).toThrow(/HEARTBEAT_URL.*http/);
  expect(reading({ ONDUTY_WATCHDOG_PATIENCE: '60' })).toThrow(/PATIENCE.*unit/);
});
