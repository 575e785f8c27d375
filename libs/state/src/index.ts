export { dueKeys, earliest, emptyAgenda, schedule, type Agenda } from './agenda.js';
export type { Approval } from './approvals.js';
export { commitmentsOf, countOpen, partiesTo, type Commitment } from './commitments.js';
export {
  conversationKey,
  ownLine,
  type Conversation,
  type Line,
  type Participant,
} from './conversations.js';
export {
  awaitsCoordinator,
  isHired,
  type Employee,
  type EmployeeState,
  type Memory,
} from './employee.js';
export { FOLD_VERSION } from './fold.js';
export {
  eventIdentity,
  messageIdentity,
  nextBurst,
  type Burst,
  type Fired,
  type Received,
} from './inbox.js';
export {
  emptyIncidents,
  findIncident,
  foldIncident,
  incidentKey,
  type Incident,
  type IncidentEvent,
  type Incidents,
} from './incidents.js';
export { getOrAdd, mustGet } from './maps.js';
export { admitNews, type NewsEvent } from './news.js';
export {
  carrierOf,
  isWanted,
  partsOf,
  type GivenUp,
  type OutboxLane,
  type Outgoing,
  type Ration,
  type Transit,
} from './outbox.js';
export { isKnownStranger, profileOf, userKey } from './people.js';
export type { Chore, Move, Role } from './role.js';
export { awaitsEffect, costOf, mayHaveBeenSeen, unreadBy } from './routines/fold-runs.js';
export type { LedgerEntry, Shelf } from './routines/ledger.js';
export {
  meetingKey,
  nextPollAt,
  reservedByRuns,
  runOf,
  type PastRun,
  type Routine,
  type Run,
} from './routines/routines.js';
export { soonest } from './soonest.js';
export { isStoodDown } from './standing.js';
export { emptyShard, foldCommit, headOf, mayChange, type ShardState } from './shard.js';
export {
  isOverspent,
  lostAt,
  needsRollback,
  NUDGE_AFTER_MS,
  reservedByTasks,
  spentBy,
  tasksNamed,
  waitsUntil,
  yieldsToPause,
  type Attempt,
  type Task,
} from './tasks.js';
export { dayOf, reservedIn } from './thinking.js';
export type { Timer } from './timers.js';
