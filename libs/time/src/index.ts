export { nextOccurrence } from './calendar/occurrence.js';
export { canonicalZone, localTime, nextLocalTime } from './calendar/zone.js';
export { describeDuration } from './describe/duration.js';
export { describeInstant } from './describe/instant.js';
export type { Language } from './describe/names.js';
export { describeRecurrence } from './describe/recurrence.js';
export {
  coversInstant,
  durationOf,
  findWhen,
  isRepeat,
  mergeWhen,
  resolveWhen,
  retime,
} from './pending.js';
export { Recurrence } from './recurrence.js';
export type { Resolution, Span, When } from './when.js';
