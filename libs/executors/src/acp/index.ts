// What the command line needs, for `doctor` and `forget`.
export { forgetConversations } from './folder.js';
export { greet } from './greet.js';
export { locateWorkspace } from './place.js';
export { keysOf } from './presets.js';
