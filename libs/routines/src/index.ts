export { RoutineChange } from './actions/change-routine.js';
export { ROUTINE_ACTIONS, ROUTINE_REFUSALS } from './actions/index.js';
export { budgetOf, reservationsOf, suggestedBudget } from './budgets.js';
export { mergeWatch } from './chat/define.js';
export { meetingsKnown, routinesKnown } from './chat/known.js';
export { routineActions } from './chat/requests.js';
export { CutReason, Meeting, routineEvents, RunOutcome, RunTrigger, SkipReason } from './events.js';
export { followConfig } from './fold/definitions.js';
export { foldRoutines } from './fold/index.js';
export { decemberWarning } from './fold/missing-years.js';
export { noteSendEnd, orphanRuns } from './fold/runs.js';
export { grantFor, grantOfRun } from './grants.js';
export { endRoutinesOf, warnOfCalendar } from './notices.js';
export { ruleOnRun } from './own-tasks.js';
export { isForBrief, partyOfRun, scopeOfRoutine } from './parties.js';
export { poolsOf } from './pools.js';
export { runMessages } from './processor/context.js';
export { eventsOfAnswer, maskAnswer, type Check, type RoutineEffect } from './processor/effects.js';
export { routinesProcessor } from './processor/processor.js';
export { pullAt } from './pulls.js';
export type { Diary, Period, Position, ReadFailure, Rechecked, SourceReading } from './reading.js';
export {
  itemsReported,
  lastBriefOf,
  meetingRecords,
  recordIdOf,
  routineRecords,
} from './records.js';
export { describeRhythm } from './schedule.js';
export { emptyRoutines, nextPollAt, type Routine, type Run } from './state.js';
