import './ports.js';
export { createTask } from './actions/create-task.js';
export { TASK_ACTIONS, TASK_REFUSALS } from './actions/index.js';
export { taskCard, taskLines } from './approval-wording.js';
export {
  assess,
  executorsAllowed,
  mayAskFor,
  objectionToUnnamed,
  whoMayAskFor,
  workIn,
  type RequestedWork,
} from './authority/assessment.js';
export { chooseExecutor } from './authority/choose-executor.js';
export { splitAtHandover } from './chat/handovers.js';
export { laterLines } from './chat/later-lines.js';
export { likelyTaskActions, plainTaskActions } from './chat/requests.js';
export {
  Assignment,
  ATTEMPT_LEASE_MS,
  CallAnswer,
  Contract,
  Delivered,
  WorkResult,
} from './contract.js';
export { isDelegated } from './delegation/child-task.js';
export { Delegate, delegateFor, inquiriesFor, Inquiry } from './delegation/inquiry.js';
export { noteDelegate } from './delegation/note-delegate.js';
export { delegationEventsFor, type DelegationEvent } from './delegation/events.js';
export { describeStatus } from './describe-status.js';
export { earlierRequestFor, type EarlierRequest } from './earlier-request.js';
export { Conclusion, hasEnded, TASK_EVENTS, TaskStatus } from './events.js';
export { expireTasks, foldTasks, reviewOpenTasks } from './fold.js';
export { reportJobs, supervisionJobs } from './jobs.js';
export { changeTask, TaskChange } from './lifecycle/changes.js';
export { resultOfColleague } from './lifecycle/colleagues.js';
export { raiseAgain } from './lifecycle/conclude.js';
export { rememberConclusion } from './lifecycle/lessons.js';
export { contextOfTask } from './lifecycle/transitions.js';
export { progressOf, type Progress } from './progress.js';
export { ProposedTask } from './proposals.js';
export { hasQuestion } from './questions.js';
export { readersOfWork } from './readers.js';
export { taskRecords } from './records.js';
export { budgetLeft } from './review/limits.js';
export { actionsOfReview, type ReviewInHand } from './review/proposal.js';
export { endedIdsOf, hasSucceeded, stepsAhead, stepsOf } from './review/steps.js';
export { summaryForReview, type RequestSummary } from './review/summary.js';
export {
  awaitsConfirmation,
  emptyTasks,
  lostAt,
  reservedByTasks,
  spentBy,
  tasksNamed,
  type Task,
} from './state.js';
export { isOutsideTask, tasksVisible } from './visibility.js';
export { Briefing, Subtask, TaskType } from './work.js';
export {
  assignmentFor,
  causeFor,
  filesOfTask,
  nudgesFor,
  offersOf,
  pendingClaim,
  standingOf,
} from './workers/assignments.js';
export { HeartbeatThrottle } from './workers/heartbeat-throttle.js';
export { fitted, storedResult } from './workers/stored-result.js';
export { withinLimit } from './workers/within-limit.js';
export { withFiles } from './with-files.js';
export { isText, maskedFile } from './workers/masked-file.js';
