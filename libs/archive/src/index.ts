export { backUp } from './backup.js';
export { BadInputError } from './bad-input.js';
export { forget, namesIn, previewForgetting, type Forgotten, type Target } from './forget.js';
export { LogStore } from './nats/log-store.js';
export { previewRelease, type ReleasePreview } from './preview.js';
export { previewPruning, prune, type Period, type Pruned } from './prune.js';
export { checkBackup, restore, standingEvent } from './restore.js';
