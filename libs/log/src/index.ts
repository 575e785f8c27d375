export { blobStore, type BlobStore } from './blob-store.js';
export { Broker, connectionOptions } from './broker.js';
export { commitIn } from './decoded.js';
export { LogReplacedError, openLog } from './jetstream-log.js';
export { LEASE_TTL_MS, leaseStore, type LeaseStore } from './lease-store.js';
export { everyShard, shardOf, type Entry, type Log } from './log.js';
