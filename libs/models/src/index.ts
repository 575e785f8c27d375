export { worstCase } from './cost.js';
export { deadline, untilAborted } from './deadline.js';
export { counted } from './metrics.js';
export { createModels } from './models.js';
export type { Ask, Call, Message, Prompt, Reply, Tool } from './prompt.js';
