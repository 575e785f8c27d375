export { estimateTokens, worstCase } from './cost.js';
export { createModels } from './models.js';
export type { Ask, Call, Prompt, Reply } from './prompt.js';
