import type { ApprovalView, ActionResult, Employee, Policy, ActionContext } from '@onduty/kernel';
import type { ApprovalRequest, ApprovalSubject } from './events.js';

declare module '@onduty/kernel' {
  interface ActionPorts {
    /** Exactly what an approval would let happen. It is never cut. */
    detailsOf(view: ApprovalView, subject: ApprovalSubject): string[];
    carryOutApproved(context: ActionContext, subject: ApprovalSubject): ActionResult;
    /** Whether a new policy changes what the approvers were shown, or who may ask or answer. */
    isVoidUnder(state: Employee, policy: Policy, request: ApprovalRequest): boolean;
  }
}
