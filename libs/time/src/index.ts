export { Recurrence } from './recurrence.js';
