export { assess, executorsAllowed, highest } from './assessment.js';
export {
  allowanceFor,
  dateOf,
  fits,
  isLastPacedTurn,
  nextPacedTurn,
  pacedGapEnds,
  reserve,
  type Purse,
} from './budgets.js';
export { holdFor, isWithin, rationDay, type Hold } from './pacing.js';
export {
  destinationOf,
  directParty,
  isAmong,
  isSameConversation,
  isSamePerson,
  managerParty,
  nameOf,
  partyNamed,
} from './people.js';
export { changesBetween, withoutPerson, withPairings, withUser } from './policy-changes.js';
export { testPolicy, type PolicyTest } from './policy-trial.js';
export { addressesOf, fallbackFor, routeByPresence } from './routes.js';
export {
  askerOf,
  briefHeldUntil,
  describeRhythm,
  grantFor,
  keeperOf,
  mayKnowOf,
  readerOf,
  routineOf,
  suggestedBudget,
  type Rhythm,
} from './routines.js';
export { OWN_WORK } from './rules/runs.js';
export { keyOf, waitingMessage } from './rules/outbox.js';
export { policyUnder, type Command } from './rules/commands.js';
export {
  commitmentsWoken,
  followUpDepth,
  hasFired,
  MAX_OPEN_REMINDERS,
  remarksOn,
} from './rules/commitments.js';
export { approversOfTask, isStillAllowed, workIn } from './rules/tasks.js';
export { awaitsConfirmation, canBeSteered, leavesOf } from './rules/task-changes.js';
export { authorityOf, REFUSALS, type Decision, type RefusalRule, type Ruling } from './ruling.js';
export { judge, subjectsOf, type Verdict } from './validator.js';
export {
  workOfTask,
  workRequested,
  type AssessedWork,
  type WorkToApprove,
} from './work-to-approve.js';
