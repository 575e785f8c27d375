import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { eventually, logger, rig } from './rig.fixture.js';
import { ShardKeeper, shareOf } from './shard-keeper.js';

async function keeperOn(leases, load) {
  const ends = [];
  const serve = async (shard, { draining, lost }) => {
    await once(AbortSignal.any([draining, lost]), 'abort');
    ends.push(lost.aborted ? 'lost' : 'drained');
  };
  const keeper = new ShardKeeper({
    service: 'loop',
    shards: [0, 1, 2, 3],
    leases,
    logger,
    serve,
    load,
  });
  await keeper.start();
  onTestFinished(() => keeper.stop());
  return { keeper, ends };
}

const holds = (keeper, count) => eventually(() => expect(keeper.held).toHaveLength(count));

it('shares the shards with a newcomer, and leaves no lease behind when it stops', async () => {
  const { leases } = await rig();
  const first = await keeperOn(leases);
  expect(first.keeper.held).toEqual([0, 1, 2, 3]);

  const second = await keeperOn(leases);
  await holds(second.keeper, 2);
  expect([...first.keeper.held, ...second.keeper.held].sort()).toEqual([0, 1, 2, 3]);
  expect(first.ends).toEqual(['drained', 'drained']);

  await Promise.all([first.keeper.stop(), second.keeper.stop()]);
  expect(await leases.held('loop')).toEqual([]);
});

/** A replica whose shards take until `finish` to load. */
async function slowKeeperOn(leases) {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const load = vi.fn(() => finished);
  return { ...(await keeperOn(leases, load)), load, finish };
}

/** Each tick lists the keys once. */
async function afterTicks(held, count) {
  const until = held.mock.calls.length + count;
  await eventually(() => expect(held.mock.calls.length).toBeGreaterThan(until));
}

it('serves a shard until the newcomer has loaded it, which is not ready before', async () => {
  const { leases } = await rig();
  const held = vi.fn(leases.held);
  const first = await keeperOn({ ...leases, held });
  const second = await slowKeeperOn(leases);
  await eventually(() => expect(second.load).toHaveBeenCalledTimes(2));
  await afterTicks(held, 3);
  expect([first.ends, second.keeper.held, second.keeper.hasLoaded()]).toEqual([[], [], false]);

  second.finish();
  await holds(second.keeper, 2);
  expect([first.ends, second.keeper.hasLoaded()]).toEqual([['drained', 'drained'], true]);
  expect(second.load).toHaveBeenCalledTimes(2);
});

it('serves on when it is stopped, until another has loaded its shards', async () => {
  const { leases } = await rig();
  const held = vi.fn(leases.held);
  const first = await keeperOn({ ...leases, held });
  const second = await slowKeeperOn(leases);
  await eventually(() => expect(second.load).toHaveBeenCalled());

  const stopped = first.keeper.stop();
  await eventually(() => expect(second.load).toHaveBeenCalledTimes(4));
  await afterTicks(held, 2);
  expect(first.ends).toEqual([]);
  second.finish();
  await stopped;
  await holds(second.keeper, 4);
});

it('keeps a shard whose taker goes while it loads', async () => {
  const { leases } = await rig();
  const first = await keeperOn(leases);
  const second = await slowKeeperOn(leases);
  await eventually(() => expect(second.load).toHaveBeenCalledTimes(2));
  await second.keeper.stop();

  await eventually(async () => expect(await leases.held('loop')).toHaveLength(5));
  expect(first.ends).toEqual([]);
  expect(second.load.mock.calls.map(([, signal]) => signal.aborted)).toEqual([true, true]);
});

it.each([
  [16, [4, 3, 3, 3, 3]],
  [16, [3, 3, 2, 2, 2, 2, 2]],
  [16, [4, 4, 4, 4]],
  [2, [1, 1, 0]],
])('shares %i shards as %j', (shards, shares) => {
  const members = shares.map((_, age) => `member.${age}`);
  expect(members.map((one) => shareOf(one, members.toReversed(), shards))).toEqual(shares);
});

it('gives a replica its share when the shards do not divide by the replicas', async () => {
  const { leases } = await rig();
  const keepers = [await keeperOn(leases), await keeperOn(leases), await keeperOn(leases)];
  await eventually(() =>
    expect(keepers.map(({ keeper }) => keeper.held.length)).toEqual([2, 1, 1]),
  );
});

it('takes over from a replica that is cut off, which stops once it is back', async () => {
  const { leases } = await rig();
  let cutOff = false;
  const hold = (...args) => (cutOff ? Promise.reject(new Error('timeout')) : leases.hold(...args));
  const first = await keeperOn({ ...leases, hold });
  cutOff = true;

  const heldAtEachLoad = [];
  const second = await keeperOn(leases, async () => heldAtEachLoad.push(second.keeper.held));
  await holds(second.keeper, 4);
  // It loads them while the leases run out.
  expect(heldAtEachLoad).toEqual([[], [], [], []]);
  expect(first.ends).toEqual([]);
  cutOff = false;
  await eventually(() => expect(first.ends).toEqual(['lost', 'lost', 'lost', 'lost']));
});

it('keeps its shards through a restart of NATS, which forgets every lease', async () => {
  const { leases, crashNats } = await rig();
  const { ends } = await keeperOn(leases);
  const restart = await crashNats();
  await restart();
  await eventually(async () => expect(await leases.held('loop.shard')).toHaveLength(4));
  expect(ends).toEqual([]);
});

it('leaves a replica its shards when it is only a little later to find NATS again', async () => {
  const { leases } = await rig();
  const cutOff = new Set();
  const leasesOf = (name) => ({
    ...leases,
    hold(key, revision) {
      if (cutOff.has(name)) return Promise.reject(new Error('timeout'));
      return leases.hold(key, revision);
    },
  });
  const first = await keeperOn(leasesOf('first'));
  const second = await keeperOn(leasesOf('second'));
  await holds(second.keeper, 2);

  cutOff.add('first').add('second');
  await eventually(async () => expect(await leases.held('loop')).toEqual([]));
  cutOff.delete('first');
  await eventually(async () => expect(await leases.held('loop.shard')).not.toEqual([]));
  cutOff.delete('second');
  await eventually(async () => expect(await leases.held('loop')).toHaveLength(6));
  expect([first.keeper.held.length, second.keeper.held.length, second.ends]).toEqual([2, 2, []]);
});
