export { Appender } from './appender.js';
export { pause, tickOf, systemClock, type Clock } from './clock.js';
export { Journal } from './journal.js';
export { orderedId } from './ordered-id.js';
export { Owner, type Perform } from './owner.js';
export { plan, planJob } from './plan.js';
export { Replica } from './replica.js';
export { RunQueue } from './run-queue.js';
export { ShardKeeper, type KeeperOptions, type ShardLease } from './shard-keeper.js';
export type { ShardView } from './shard-view.js';
export {
  outdatedShards,
  snapshotsIn,
  snapshotName,
  supersededSnapshots,
  type Snapshots,
} from './snapshots.js';
export { keepSnapshots, saveFirstSnapshot } from './snapshotter.js';
export { serveTogether, untilEnding } from './together.js';
