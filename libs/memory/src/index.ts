export { MEMORY_ACTIONS, MEMORY_REFUSALS } from './actions/index.js';
export { remember } from './actions/remember.js';
export { MEMORY_EVENTS, MemoryKind } from './events.js';
export { listMemories } from './list.js';
export { recallMemories, searchMemories } from './recall.js';
export { memoryRecords } from './records.js';
export { foldMemories, type Memory } from './state.js';
export { canRecall, isOutsideMemory, scopeOfMemory } from './visibility.js';
