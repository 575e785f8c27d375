// For what is not a class. `Broker`, `Journal` and `Registry` are injected by theirs.
export const SETTINGS = Symbol('Settings');
export const ENV = Symbol('Env');
export const CLOCK = Symbol('Clock');
export const LOGGER = Symbol('Logger');
export const LOG = Symbol('Log');
export const LEASES = Symbol('Leases');
export const SNAPSHOTS = Symbol('Snapshots');
export const BODIES = Symbol('Bodies');
export const ON_FATAL = Symbol('OnFatal');
/** The lease that says which shards this process folds, or null if it folds them all. */
export const SHARDED_BY = Symbol('ShardedBy');
/** The options of `whenReady`, for a provider that waits for a server. */
export const WAITING = Symbol('Waiting');
