export type { RunOptions } from './attempt.js';
export { createRun, type RunHandle } from './run.js';
