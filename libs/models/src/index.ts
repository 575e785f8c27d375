export { maskEcho } from './echo.js';
export { counted } from './metrics.js';
export { createModels } from './models.js';
export { transcribe, TranscriptionFailed } from './transcribe.js';
