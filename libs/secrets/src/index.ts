export { codesIn, restoreCodes } from './codes.js';
export { maskKnown, maskSecrets } from './mask.js';
export { storable } from './storable.js';
