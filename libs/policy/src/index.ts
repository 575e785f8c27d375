export { holdFor, rationDay, type Hold } from './pacing.js';
export {
  commitmentsTouched,
  judge,
  MAX_OPEN_REMINDERS,
  type RefusalRule,
  type Verdict,
} from './validator.js';
