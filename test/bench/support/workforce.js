// Thousands of employees in minutes: one takes its turns in memory, and the others copy its commits.
import { decodeCommit, foldCommit } from '@onduty/employee';
import { everyShard, shardOf } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { writeFirstDay } from './history.js';
import { logger } from './servers.js';
import { sum } from './usage.js';
import { employeeId } from './workload.js';

const MODEL = 'model-employee';
/** A snapshot is replaced once its tail is about a fifth of such a history. This is half of that. */
const SHARE_IN_TAIL = 0.1;

/** Leaves each shard with a snapshot and a tail. Resolves with what the log then holds. */
export async function writeWorkforce(log, snapshots, { config, employees, remindersEach }) {
  const commits = await writeFirstDay(MODEL, config, remindersEach);
  const ids = Array.from({ length: employees }, (_, n) => employeeId(n));
  const totals = { reminders: 0, events: 0, snapshotBytes: 0 };

  for (const shard of everyShard(log)) {
    const own = ids.filter((id) => shardOf(id, log.shards) === shard);
    // A snapshot must have what the log holds already, such as an owner's claim.
    const replica = Replica.empty({ log, snapshots, logger, onFatal: console.error });
    const state = await replica.using(shard, AbortSignal.timeout(60_000), (view) => view.state);
    await replica.close();
    for (const [index, id] of own.entries()) {
      if (index === Math.floor(own.length * (1 - SHARE_IN_TAIL)))
        totals.snapshotBytes += await snapshots.save(shard, state);
      const copies = commits.map(({ writer, payload }) => ({
        writer,
        payload: payload.replaceAll(MODEL, id),
      }));
      // One connection keeps them in order.
      const sequences = await Promise.all(
        copies.map(({ writer, payload }) => log.append(shard, writer, payload)),
      );
      for (const [n, { writer, payload }] of copies.entries()) {
        const commit = decodeCommit(payload, writer);
        foldCommit(state, { sequence: sequences[n], writer }, commit);
        totals.events += commit.events.length;
      }
    }
    totals.reminders += sum([...state.employees.values()].map((one) => one.commitments.all.size));
  }

  if (totals.reminders !== employees * remindersEach)
    throw new Error(`${totals.reminders} reminders are open, and not ${employees * remindersEach}`);
  return totals;
}
