import { serialize } from 'node:v8';
import { FOLD_VERSION, NewerFormatError } from '@onduty/employee';
import { LogReplacedError } from '@onduty/log';
import { describe, expect, it } from 'vitest';
import { eventFor, eventually, logger, rig, submission } from './rig.fixture.js';
import { snapshotsIn } from './snapshots.js';
import { keepSnapshots } from './snapshotter.js';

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
    await blobs.put('shard-0', bytesFor(log.incarnation));
    expect((await openReplica()).employee('ada').governance.submissions.size).toBe(1);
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
    expect(await blobs.get('shard-0')).toBeUndefined();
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
