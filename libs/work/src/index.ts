export { askWorker, type AskOptions, type ReadFault } from './ask-worker.js';
export * from './protocol.js';
export { consumerOf, HINT_WAIT_MS, WorkQueue } from './queue.js';
export * from './read-protocol.js';
export {
  PoolName,
  poolOfRequest,
  READS,
  readSubject,
  requestSubject,
  subjectsOfPool,
  TASKS,
  type Queue,
  type RequestKind,
} from './subjects.js';
