import './ports.js';
export { APPROVAL_REFUSALS, approvalActions } from './actions/index.js';
export { buttonsFor, readClick } from './buttons.js';
export { answerApproval, listApprovals, unknownCode, waitingFor } from './commands.js';
export { endApproval, followUpApproval, voidApprovals } from './endings.js';
export {
  APPROVAL_STATUSES,
  approvalEvents,
  FILE_EDIT,
  type ApprovalStatus,
  type ApprovalSubject,
} from './events.js';
export { expireApprovals, foldApprovals, noteApproversTold } from './fold.js';
export { roomForApprovals } from './limits.js';
export { approvalNamed, partiesToApproval } from './lookup.js';
export { approvalRecords } from './records.js';
export { approvalCodesOf, policyTitle, requestApproval, titleOf, voidedBy } from './requests.js';
export { emptyApprovals, type Approval } from './state.js';
