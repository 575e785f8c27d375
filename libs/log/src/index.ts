export {
  blobNames,
  blobStore,
  BODIES_BUCKET,
  dropBlobs,
  SNAPSHOTS_BUCKET,
  TEMPORARY,
  type BlobStore,
} from './blob-store.js';
export { Broker, connectionOptions } from './broker.js';
export { DISK_SUBJECT, DiskFullError } from './disk-alarm.js';
export { monitorDisk } from './disk-monitor.js';
export { durabilityOf, NotDurableError, type Durability } from './durability.js';
export { findLog, LogReplacedError, openLog, type JetStreamLog } from './jetstream-log.js';
export { LEASE_TTL_MS, leaseStore, type LeaseStore } from './lease-store.js';
export { everyShard, shardOf, type Entry, type Log } from './log.js';
export { assertNotLost, LostLogError, ShortenedLogError, WAYS_ON, type Trace } from './loss.js';
export { memoryLog } from './memory-log.js';
export { pack, unpack } from './packing/pack.js';
export {
  COPY_STREAM,
  hasCode,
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
export { NotReadyError, whenReady, type Waiting } from './waiting.js';
