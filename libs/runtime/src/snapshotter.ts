import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Tenure } from './shard-keeper.js';
import type { ShardView } from './shard-view.js';
import type { Snapshots } from './snapshots.js';

const CHECK_EVERY_MS = 60_000;
/** Fewer than this replay in a moment, which is not worth a copy of the whole state. */
const EVENTS_WORTH_A_SNAPSHOT = 10_000;

/** Saves a shard's state from time to time, and once more on the way out. */
export async function keepSnapshots(
  view: ShardView,
  snapshots: Snapshots,
  { draining, lost }: Tenure,
  logger: Logger,
): Promise<void> {
  let savedAt = 0;
  const save = async () => {
    // A halted employee has missed events, which a release that can read them must replay.
    if ([...view.state.employees.values()].some(({ halted }) => halted)) return;
    savedAt = view.eventsFolded;
    try {
      await snapshots.save(view.shard, view.state);
    } catch (err) {
      logger.warn({ err, shard: view.shard }, 'cannot save the snapshot');
    }
  };

  const signal = AbortSignal.any([draining, lost]);
  while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
    if (view.eventsFolded - savedAt >= EVENTS_WORTH_A_SNAPSHOT) await save();
  }
  if (!lost.aborted && view.eventsFolded > savedAt) await save();
}
