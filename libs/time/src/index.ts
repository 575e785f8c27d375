export { withException, withoutPastExceptions } from './calendar/exceptions.js';
export {
  alongItinerary,
  sameLocalTime,
  tripsAhead,
  withTrip,
  zoneAt,
  type Itinerary,
} from './calendar/itinerary.js';
export { countsWorkdays, nextOccurrence, occurrencesFrom } from './calendar/occurrence.js';
export type { Slot } from './calendar/slots.js';
export { dayStatus, WorkCalendar } from './calendar/work-calendar.js';
export { canonicalZone, lastDays, localTime, nextLocalTime } from './calendar/zone.js';
export { describeDuration } from './describe/duration.js';
export { describeDay, describeInstant } from './describe/instant.js';
export { describeRecurrence } from './describe/recurrence.js';
export { describeHoliday, describeMissingCalendar, describeSchedule } from './describe/schedule.js';
export { findWhen } from './find/find-when.js';
export { durationOf, hasDate, hasTimeOfDay, isRepeat, mergeWhen } from './parts.js';
export { placeNamed } from './places/places.js';
export { Recurrence, Trip, type CalendarRecurrence } from './recurrence.js';
export { comingDates, comingPeriod, type Dates } from './resolve/coming.js';
export { coversInstant } from './resolve/covers.js';
export { eachOf, laterInDay } from './resolve/lists.js';
export { pastPeriod, type Period } from './resolve/past.js';
export { resolveEach, resolveWhen } from './resolve/resolve-when.js';
export { retime } from './resolve/retime.js';
export { isListOfDates } from './resolve/several-dates.js';
export { problemWithCron } from './schedule/cron.js';
export { nextSlot, Schedule } from './schedule/schedule.js';
export type { Resolution, Span, TimeContext, When } from './when.js';
