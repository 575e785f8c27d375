import { serialize } from 'node:v8';
import { FOLD_VERSION, NewerFormatError } from '@onduty/employee';
import { LogReplacedError } from '@onduty/log';
import { describe, expect, it, vi } from 'vitest';
import { eventFor, eventually, logger, rig, submission } from './rig.fixture.js';
import { outdatedShards, snapshotName, snapshotsIn, supersededSnapshots } from './snapshots.js';
import { keepSnapshots, saveFirstSnapshot } from './snapshotter.js';

const commitOf = (...events) => JSON.stringify({ format: 1, id: 'c', epoch: 1, events });
const stopping = { draining: AbortSignal.abort(), lost: new AbortController().signal };

describe('a snapshot', () => {
  const packed = { sequence: 1, heads: new Map(), employees: [] };

  it('gives, with the commits after it, the state of a whole replay', async () => {
    const { log, blobs, appender, openReplica } = await rig();
    await appender.append(submission('ada'));
    const first = await openReplica();
    await keepSnapshots(first.view(0), snapshotsIn(blobs, log.incarnation), stopping, logger);
    await appender.append(submission('bo'));

    const restored = (await openReplica()).view(0);
    const replayed = (await openReplica({ snapshots: { load: async () => undefined } })).view(0);
    expect([restored.eventsFolded, replayed.eventsFolded]).toEqual([1, 2]);
    expect(restored.state).toEqual(replayed.state);
  });

  it.each([
    [
      'of another log',
      () => serialize({ incarnation: 'other', foldVersion: FOLD_VERSION, packed }),
    ],
    ['of another fold', (incarnation) => serialize({ incarnation, foldVersion: 0, packed })],
    ['of another layout', (incarnation) => serialize({ incarnation, foldVersion: FOLD_VERSION })],
    ['that is damaged', () => Buffer.from('rubbish')],
  ])('%s is passed over', async (_, bytesFor) => {
    const { log, blobs, appender, openReplica } = await rig();
    await appender.append(submission('ada'));
    await blobs.put(snapshotName(0), bytesFor(log.incarnation));
    expect((await openReplica()).employee('ada').governance.submissions.size).toBe(1);
  });

  it('of an earlier fold is outdated until this fold has one, and a later fold’s is never swept', () => {
    const later = `shard-1-fold-${FOLD_VERSION + 1}`;
    const names = [
      'shard-0',
      'shard-1',
      'shard-1-fold-9',
      snapshotName(1),
      later,
      'shard-2-fold-9',
    ];
    expect(outdatedShards(names)).toEqual([0, 2]);
    expect(supersededSnapshots(names, 1)).toEqual(['shard-1', 'shard-1-fold-9']);
  });
});

describe('a replica that holds only what it uses', () => {
  const never = new AbortController().signal;

  it('has a shard from its snapshot and the tail, until its last user is done', async () => {
    const { log, blobs, appender, openReplica, emptyReplica } = await rig();
    await appender.append(submission('ada'));
    const whole = await openReplica();
    await keepSnapshots(whole.view(0), snapshotsIn(blobs, log.incarnation), stopping, logger);
    await whole.folded('bo', await appender.append(submission('bo')));

    const replica = emptyReplica();
    expect(() => replica.employee('ada')).toThrow('does not hold shard 0');
    await replica.using(0, never, async (view) => {
      expect([view.eventsFolded, view.state]).toEqual([1, whole.view(0).state]);
      await replica.using(0, never, async (same) => expect(same).toBe(view));
      await appender.append(submission('cy'));
      expect(await replica.latest('cy', never)).toBeDefined();
    });
    expect([replica.pin(0), replica.views]).toEqual([undefined, []]);

    await appender.append(submission('di'));
    const count = await replica.using(0, never, async ({ state }) => state.employees.size);
    expect(count).toBe(4);
  });

  it('asks again for a snapshot that cannot be read just now', async () => {
    const { log, blobs, appender, openReplica, emptyReplica } = await rig();
    await appender.append(submission('ada'));
    const stored = snapshotsIn(blobs, log.incarnation);
    await keepSnapshots((await openReplica()).view(0), stored, stopping, logger);

    const load = vi.fn(stored.load).mockRejectedValueOnce(new Error('no leader'));
    const replica = emptyReplica({ snapshots: { load } });
    const view = await replica.using(0, never, async (loaded) => loaded);
    expect([view.eventsFolded, view.state.employees.size]).toEqual([0, 1]);
  });

  it('gives up a shard that is no longer wanted while it loads', async () => {
    const { emptyReplica } = await rig();
    const load = vi.fn();
    const replica = emptyReplica({ snapshots: { load } });
    const wanted = new AbortController();
    const using = replica.using(0, wanted.signal, async () => {});
    wanted.abort(new Error('drained'));
    await expect(using).rejects.toThrow('drained');
    await replica.using(0, never, async () => {});
    expect(load).toHaveBeenCalledTimes(2);
  });

  it('stops the process when a shard that it takes has a newer format', async () => {
    const { log, emptyReplica, fatal } = await rig();
    await log.append(0, 'ingress', JSON.stringify({ format: 1000 }));
    await expect(emptyReplica().using(0, never, async () => {})).rejects.toThrow('format 1000');
    expect(fatal).toEqual([expect.any(NewerFormatError)]);
  });
});

describe('what cannot be folded', () => {
  const adoption = (submissionId) =>
    eventFor('ada', 'config.adopted', { submissionId, version: 1 });

  it.each([
    ['a fact about something unknown', adoption('nothing')],
    ['a fact that breaks its schema', adoption(7)],
    ['a fact of an unknown type', eventFor('ada', 'config.eaten', {})],
  ])('halts only its employee, and is kept out of snapshots: %s', async (_, fact) => {
    const { log, blobs, appender, openReplica } = await rig();
    await log.append(0, 'coordinator', commitOf(fact));
    await Promise.all(['ada', 'bo'].map((id) => appender.append(submission(id))));

    const replica = await openReplica();
    expect(replica.employee('ada')).toMatchObject({ halted: expect.stringContaining(fact.type) });
    expect(replica.employees().map(({ governance }) => governance.submissions.size)).toEqual([
      0, 1,
    ]);
    await keepSnapshots(replica.view(0), snapshotsIn(blobs, log.incarnation), stopping, logger);
    expect(await blobs.get(snapshotName(0))).toBeUndefined();
    await saveFirstSnapshot(replica.view(0), snapshotsIn(blobs, log.incarnation));
    expect((await snapshotsIn(blobs, log.incarnation).load(0)).sequence).toBe(0);
  });

  it('has no effect when it is rubbish from ingress, or from a service that may not write it', async () => {
    const { log, appender, openReplica } = await rig();
    const submitted = submission('ada');
    await appender.append(submitted);
    await log.append(0, 'ingress', 'not even JSON');
    await log.append(0, 'loop', commitOf(adoption(submitted.id)));

    const { halted, governance } = (await openReplica()).employee('ada');
    expect([halted, governance.file]).toEqual([undefined, undefined]);
  });

  it('stops the process when it is of a newer format', async () => {
    const { log, openReplica, fatal } = await rig();
    await openReplica();
    await log.append(0, 'ingress', JSON.stringify({ format: 3 }));
    await eventually(() => expect(fatal).toEqual([expect.any(NewerFormatError)]));
    await expect(openReplica()).rejects.toThrow('format 3');
  });
});

it('stops the process when its log has gone', async () => {
  const { openReplica, crashNats, fatal } = await rig();
  await openReplica();
  const restart = await crashNats({ losingData: true });
  await restart();
  await eventually(() => expect(fatal).toEqual([expect.any(LogReplacedError)]));
});
