export { addressesByName, withoutAddress, withoutLeadingName } from './address.js';
export { claimsWorkDone } from './statements/claims.js';
export { clip } from './clip.js';
export { type Command, readCommand } from './commands.js';
export { promisesToReturn } from './statements/promises.js';
export { mentions } from './keywords.js';
export { readPairingCode, newPairingCode } from './pairing.js';
export { asPlainText, leadsElsewhere, linksIn } from './plain-text.js';
export { isQuotedFrom } from './quotes.js';
export { bearsOn, mostRelevant } from './relevance.js';
export { maskSecrets } from './secrets/mask.js';
export { shortCode } from './short-code.js';
export { splitForGroup } from './split.js';
export {
  asksSomething,
  readHandover,
  readTaskRemark,
  splitRollback,
  type Handover,
} from './task-talk.js';
export { stanceOf } from './stance.js';
export { storable } from './storable.js';
