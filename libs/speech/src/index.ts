export { claimsWorkDone } from './claims.js';
export { clip } from './clip.js';
export { type Command, readCommand } from './commands.js';
export { promisesToReturn } from './promises.js';
export { isQuotedFrom } from './quotes.js';
export { bearsOn, mostRelevant } from './relevance.js';
export { maskSecrets } from './secrets.js';
export { shortCode } from './short-code.js';
export { splitForGroup } from './split.js';
