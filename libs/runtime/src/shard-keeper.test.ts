import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, logger, rig } from './rig.fixture.js';
import { ShardKeeper, shareOf } from './shard-keeper.js';

async function keeperOn(leases) {
  const ends = [];
  const serve = async (shard, { draining, lost }) => {
    await once(AbortSignal.any([draining, lost]), 'abort');
    ends.push(lost.aborted ? 'lost' : 'drained');
  };
  const keeper = new ShardKeeper({ service: 'loop', shards: [0, 1, 2, 3], leases, logger, serve });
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

  const second = await keeperOn(leases);
  await holds(second.keeper, 4);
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
