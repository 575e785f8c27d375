export { converse } from './dialogue/converse.js';
export { addressesByName } from './requests/address.js';
export type { Answer, Reminder, Situation, Utterance } from './turn.js';
