import type { Employee } from '@onduty/kernel';
import type { Approval } from './state.js';

export function approvalNamed({ approvals }: Employee, idOrCode: string): Approval | undefined {
  return approvals.all.get(idOrCode) ?? approvals.byCode.get(idOrCode.toUpperCase());
}

export function partiesToApproval({
  approvers,
  requester,
}: Pick<Approval, 'approvers' | 'requester'>) {
  return requester ? [...approvers, requester.recipient.person] : approvers;
}
