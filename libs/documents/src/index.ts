export { UnreadableFile, type Contents } from './contents.js';
export { contentsOf, textOf } from './open.js';
