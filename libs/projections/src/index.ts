export { prepareLiveTables } from './prepare.js';
export { WorkingSet, type Place } from './projection.js';
export { Projector } from './projector.js';
export type { Page, PageRequest, Query } from './query.js';
export { Reader, UnavailableError } from './reader.js';
export { rebuildProjections } from './rebuild.js';
export {
  commitmentsAround,
  recentApprovals,
  recentLines,
  recentOutgoing,
  recentTasks,
} from './recent.js';
export { listApprovals } from './tables/approvals.js';
export { findCommitment, listCommitments } from './tables/commitments.js';
export { listEmployees, STANDINGS } from './tables/employees.js';
export { listChain, listEvents } from './tables/events.js';
export { PROJECTIONS } from './tables/index.js';
export { listMemories, MEMORY_STATUSES } from './tables/memories.js';
export { listOutgoing, OUTGOING_STATUSES } from './tables/outgoing.js';
export { listPolicyVersions } from './tables/policy-versions.js';
export { findRun, listRuns, RUN_STATUSES } from './tables/runs.js';
export { findTask, listTasks, type TaskRow, type TaskWithSubtasks } from './tables/tasks.js';
export { listTokens } from './tables/tokens.js';
export { listStory } from './why.js';
