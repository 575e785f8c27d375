export { converse } from './dialogue/converse.js';
export { readPlaces } from './routines/places.js';
export { readRoutineRequest } from './routines/read-routine-request.js';
export type { Places, RepoPart, RoutineRequest } from './routines/request.js';
export type { Answer, Reminder, Situation, Utterance } from './turn.js';
