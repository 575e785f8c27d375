export type { RunOptions } from './attempt.js';
export { createRun, type Run } from './run.js';
