export { Appender } from './appender.js';
export { momentOf, systemClock, type Clock } from './clock.js';
export { Journal } from './journal.js';
export { Owner, type Perform } from './owner.js';
export { plan, planChore } from './plan.js';
export { Replica } from './replica.js';
export { ShardKeeper, type Tenure } from './shard-keeper.js';
export { snapshotsIn, type Snapshots } from './snapshots.js';
export { keepSnapshots } from './snapshotter.js';
