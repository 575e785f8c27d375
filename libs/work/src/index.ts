export * from './protocol.js';
export { consumerOf, HINT_WAIT_MS, WorkQueue } from './queue.js';
export {
  PoolName,
  poolOfRequest,
  QUEUE_STREAM,
  requestSubject,
  subjectsOfPool,
  type RequestKind,
} from './subjects.js';
