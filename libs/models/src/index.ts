export { estimateTokens, worstCase } from './cost.js';
export { deadline, untilAborted } from './deadline.js';
export { createModels } from './models.js';
export type { Ask, Call, Message, Prompt, Reply, Tool } from './prompt.js';
