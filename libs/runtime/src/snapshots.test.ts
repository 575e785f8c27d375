import { jetstreamManager } from '@nats-io/jetstream';
import { emptyShard } from '@onduty/employee';
import { expect, it, onTestFinished, vi } from 'vitest';
import { pack, unpack } from './packed-shard.js';
import { logger, rig, submission } from './rig.fixture.js';
import { ShardView } from './shard-view.js';

/** Folds one commit, in less than a turn of the event loop. */
function foldInto(view, writer, epoch, events) {
  const payload = JSON.stringify({ format: 1, id: 'c', epoch, events });
  const entry = { sequence: view.state.sequence + 1, writer, payload };
  return view.follow({ read: () => [entry] });
}

it.each([
  ['its own events', 'api', 0, [submission('cy'), submission('ada'), submission('new')]],
  ['a fact that halts it', 'coordinator', 0, [{ employee: 'cy', type: 'config.eaten' }]],
  ['a new owner, which orphans its turns', 'loop', 1, []],
])('packs an employee as it was before %s', async (_, writer, epoch, events) => {
  const view = new ShardView(0, emptyShard(), logger);
  await foldInto(
    view,
    'api',
    0,
    ['ada', 'bo', 'cy'].map((id) => submission(id)),
  );
  view.state.employees.get('cy').usage.turns.set('turn', { orphaned: false });
  const before = structuredClone(view.state);
  // Each employee takes a whole slice.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());

  let isPacked = false;
  const packing = pack(view.state, view).finally(() => (isPacked = true));
  await foldInto(view, writer, epoch, events);
  expect(isPacked).toBe(false);
  expect(view.state.employees.get('cy')).not.toEqual(before.employees.get('cy'));
  expect(await unpack(await packing)).toEqual(before);
});

it('reads the next snapshot when one is replaced under the reader', async () => {
  const { broker, blobs } = await rig();
  const { streams } = await jetstreamManager(broker.connection);
  await blobs.put('shard-0', Buffer.from('earlier'));
  await streams.purge('OBJ_snapshots', { filter: '$O.snapshots.C.>' });

  const reading = blobs.get('shard-0');
  await vi.waitUntil(
    async () => (await streams.info('OBJ_snapshots')).state.consumer_count > 0,
    4000,
  );
  await blobs.put('shard-0', Buffer.from('later'));
  expect(String(await reading)).toBe('later');
});
