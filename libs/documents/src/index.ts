export { UnreadableFile, type Contents } from './contents.js';
export { parseIsolated } from './isolated.js';
export { contentsOf, textOf } from './open.js';
