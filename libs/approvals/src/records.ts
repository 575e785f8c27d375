import { clockOf, type RecordsOf } from '@onduty/kernel';
import { attribution } from '@onduty/people';
import { partiesToApproval } from './lookup.js';

/** Those that wait, oldest first. */
export const approvalRecords: RecordsOf = ({ config, approvals }, { zone }) =>
  [...approvals.pending].map((approval) => {
    const { id, code, subject, requester, approvers, expiresAt } = approval;
    return {
      id,
      scope: { people: partiesToApproval(approval), address: requester?.address },
      summary: () => ({
        code,
        for: subject.kind === 'action' ? subject.action.type : subject.kind,
        asked_by: requester && attribution(config, { person: requester.recipient.person }),
        approvers: approvers.map((person) => attribution(config, { person })),
        expires: clockOf(Date.parse(expiresAt), zone),
      }),
    };
  });
