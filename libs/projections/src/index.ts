export { listScopes, readStretch, searchMessages } from './history/read.js';
export { messagesOfIncident, recentPolicyChanges, recentRefusals } from './oversight.js';
export { prepareLiveTables } from './prepare.js';
export { WorkingSet, type LogPosition } from './projection.js';
export { Projector } from './projector.js';
export type { Listing, Page, PageRequest, Query } from './query.js';
export { Reader, UnavailableError } from './reader.js';
export { dropProjections, rebuildProjections } from './rebuild.js';
export {
  attachmentsWritten,
  commitmentsAround,
  messagesQueued,
  recentApprovals,
  recentLines,
  recentOutgoing,
  recentTasks,
} from './recent.js';
export { admitReader, admitServices, READER } from './roles.js';
export { SPENDING_CAUSES, spendingIn } from './spending.js';
export { personId } from './table.js';
export { ApprovalRow, listApprovals } from './tables/approvals.js';
export { AttemptRecord } from './tables/attempts.js';
export { CommitmentRow, findCommitment, listCommitments } from './tables/commitments.js';
export { listEmployees, STANDINGS } from './tables/employees.js';
export { EventRow, listChain, listEvents } from './tables/events.js';
export { PROJECTIONS } from './tables/index.js';
export { listMemories, MEMORY_STATUSES, MemoryRow } from './tables/memories.js';
export { listOutgoing, OUTGOING_STATUSES, OutgoingFields } from './tables/outgoing.js';
export { listPolicyVersions, PolicyVersionRow } from './tables/policy-versions.js';
export { findRun, listRuns, RUN_STATUSES, RunRow } from './tables/runs.js';
export { findTask, findTasks, listTasks, TaskRow, type TaskWithSubtasks } from './tables/tasks.js';
export { listTokens, TokenRow } from './tables/tokens.js';
export { activityOfTasks } from './task-activity.js';
export { traceIn } from './trace.js';
export { withWholePrompts } from './prompts.js';
export { listStory, storyEnds } from './why.js';
