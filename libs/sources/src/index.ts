export { tidy } from './items.js';
export { overMaxPayload, readDiary, readSource, recheck } from './read.js';
export type { SourceContext } from './source.js';
export { callTool, describeTool, type ToolDefinition } from './tool-calls.js';
