export { readColleagueRequest } from './colleagues/read-colleague-request.js';
export type { ColleagueRequest } from './colleagues/request.js';
export { addressesByName, withoutAddress, withoutLeadingName } from './commands/address.js';
export { readCommand, type Command } from './commands/commands.js';
export { isRollbackPlan, readHandover, splitRollback, type Handover } from './commands/handover.js';
export { describesProcedure } from './commands/procedures.js';
export type { Membership } from './commands/membership.js';
export { readAgendaRequest } from './everyday/agenda.js';
export { readUndo, type Act } from './everyday/undo.js';
export { readWhereabouts, type Relocation } from './everyday/whereabouts.js';
export { afterAnswerLabel, isLabelledResult, saysOnlyDone, stanceOf } from './remarks/stance.js';
export { asksSomething, namesTask, readFollowUp, readTaskRemark } from './remarks/task-remarks.js';
export { asksToKeepBack, asksToTell } from './remarks/telling.js';
export { readYesOrNo } from './remarks/yes-no.js';
export { parseBurst } from './requests/burst.js';
export { Chase, Edit, MAX_LISTED, Occurrence, SaidTime } from './requests/edits.js';
export {
  asAddition,
  asDetails,
  asNotice,
  asOnce,
  asReference,
  asRuledOut,
  asTime,
  isCorrection,
  isNow,
} from './requests/fragment.js';
export { groupIn, groupKey } from './requests/groups.js';
export { languageOfText } from './requests/languages.js';
export { colleagueName } from './requests/names.js';
export { asksForMore, isPlain, isWordless, speaksOfReminders } from './requests/plain.js';
export { pointsElsewhere } from './requests/pointing.js';
export {
  isLoose,
  isSpecific,
  THAT,
  type Change,
  type Create,
  type Reader,
  type Reference,
  type ReminderRequest,
  type Time,
} from './requests/request.js';
export { timeOfDayOf, durationIn, reparse, timeAfter } from './requests/times.js';
export { coverage, topicOf } from './requests/topic.js';
export { isRemark } from './requests/unread.js';
export type { Colleague, Utterance } from './requests/utterance.js';
export { readPlaces } from './routines/places.js';
export { readRoutineRequest } from './routines/read-routine-request.js';
export type { Places, RepoPart, RoutineRequest } from './routines/request.js';
export {
  asksForDeed,
  concernsRequest,
  deedsIn,
  isBookkeeping,
  reportsDeed,
} from './statements/claims.js';
export type { Deed } from './statements/deed.js';
export { promisesToReturn } from './statements/promises.js';
export { asksForNews, asksForWriting } from './statements/wanted.js';
