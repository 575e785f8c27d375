import { setTimeout as sleep } from 'node:timers/promises';
import { emptyShard } from '@onduty/employee';
import type { Logger } from 'pino';
import type { ShardLease } from './shard-keeper.js';
import type { ShardView } from './shard-view.js';
import type { Snapshots } from './snapshots.js';

const CHECK_EVERY_MS = 60_000;
/** Fewer than this replay in a moment, which is not worth a copy of the whole state. */
const EVENTS_WORTH_A_SNAPSHOT = 10_000;
/**
 * A large state waits for as many events as would take about as long to replay as it takes to load.
 * So snapshots add the same to the cost of an event, whatever the size of the state.
 */
const SNAPSHOT_BYTES_AN_EVENT = 1000;

/** Others wait for it. With a halted employee it is of the log's start, so that they replay too. */
export async function saveFirstSnapshot(view: ShardView, snapshots: Snapshots): Promise<void> {
  if (view.halted.size > 0) await snapshots.save(view.shard, emptyShard());
  else await snapshots.save(view.shard, view.state, view);
}

/** Saves a shard's state from time to time, and once more on the way out. */
export async function keepSnapshots(
  view: ShardView,
  snapshots: Snapshots,
  { draining, lost }: ShardLease,
  logger: Logger,
): Promise<void> {
  let savedAt = 0;
  let worthwhile = EVENTS_WORTH_A_SNAPSHOT;
  const save = async () => {
    // A halted employee has missed events, which a release that can read them must replay.
    if (view.halted.size > 0) return;
    const { eventsFolded } = view;
    try {
      const bytes = await snapshots.save(view.shard, view.state, view);
      savedAt = eventsFolded;
      worthwhile = Math.max(EVENTS_WORTH_A_SNAPSHOT, bytes / SNAPSHOT_BYTES_AN_EVENT);
    } catch (err) {
      logger.warn({ err, shard: view.shard }, 'cannot save the snapshot');
    }
  };

  const signal = AbortSignal.any([draining, lost]);
  while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
    if (view.eventsFolded - savedAt >= worthwhile) await save();
  }
  if (!lost.aborted && view.eventsFolded > savedAt) await save();
}
