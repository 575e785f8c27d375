export { launchWorker, poolIn, type Worker } from './worker.js';
