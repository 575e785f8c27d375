import {
  defineRefusals,
  type ActionDefinition,
  type Approvable,
  type ApprovableDefinition,
} from '@onduty/kernel';
import { messages } from '../messages/index.js';
import { requestApprovalOf, type RequestApproval } from './request-approval.js';
import { settleApproval } from './settle-approval.js';

type ApprovalActions = readonly [typeof settleApproval, ActionDefinition<RequestApproval>];

export function approvalActions(approvable: ApprovableDefinition<Approvable>[]): ApprovalActions {
  return [settleApproval, requestApprovalOf(approvable)];
}

export const APPROVAL_REFUSALS = defineRefusals(messages, {
  'unknown-approval': 'There is no such approval.',
  'not-an-approver': 'This person is not one of its approvers.',
  'approval-expired': 'The approval has expired.',
  'approval-settled': 'The approval is settled already.',
});

declare module '@onduty/kernel' {
  interface ActionTable {
    approvals: ApprovalActions;
  }

  interface Refusals {
    approvals: typeof APPROVAL_REFUSALS;
  }
}
