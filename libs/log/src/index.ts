export {
  blobNames,
  blobStore,
  BODIES_BUCKET,
  dropBlobs,
  SNAPSHOTS_BUCKET,
  type BlobStore,
} from './blob-store.js';
export { Broker, connectionOptions } from './broker.js';
export { LogReplacedError, openLog, type JetStreamLog } from './jetstream-log.js';
export { LEASE_TTL_MS, leaseStore, type LeaseStore } from './lease-store.js';
export { everyShard, shardOf, type Entry, type Log } from './log.js';
export { memoryLog } from './memory-log.js';
export {
  identityOf,
  newStreamConfig,
  shapeFor,
  STREAM,
  streamInfo,
  subjectOf,
  UnfinishedCopyError,
  type Identity,
  type StreamShape,
  type Unfinished,
} from './stream.js';
