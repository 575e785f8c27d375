import { APPROVAL_STATUSES, type ApprovalStatus, type ApprovalSubject } from '@onduty/approvals';
import { instant, type EventOf } from '@onduty/kernel';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { personId, tableOf, type RowOf } from '../table.js';

export const ApprovalRow = z.object({
  id: z.string(),
  code: z.string(),
  status: z.enum(APPROVAL_STATUSES),
  subject: z.custom<ApprovalSubject>(),
  rule: z.string().describe('The rule that asked for it'),
  requester: personId.nullable(),
  approvers: z.array(z.string()),
  policyVersion: z.int(),
  expiresAt: instant,
  settledBy: z.string().nullable(),
  comment: z.string().nullable(),
  traceId: z.string(),
  createdAt: instant,
  settledAt: instant.nullable(),
});
export type ApprovalRow = RowOf<typeof ApprovalRow>;

const table = tableOf('approvals', ApprovalRow, { approvers: { type: 'jsonb' } });

export const approvals: Projection<ApprovalRow> = {
  table,
  reads: ({ type, data }) => (type === 'approval.settled' ? [keyOf(data.approvalId)] : []),

  apply(event, place, find) {
    if (event.type === 'approval.requested') return [requested(event, place)];
    if (event.type !== 'approval.settled') return [];
    const { approvalId, status, by = null, comment = null } = event.data;
    const approval = find(keyOf(approvalId));
    if (approval?.status !== 'pending') return [];
    return [{ ...approval, status, settledBy: by, comment, settledAt: storableInstant(event.at) }];
  },
};

function requested(event: EventOf<'approval.requested'>, place: LogPosition): ApprovalRow {
  const { employee, traceId, origin, data } = event;
  const asker = origin.kind === 'person' ? origin.person : null;
  return {
    ...data,
    employee,
    id: keyOf(event.id),
    ...place,
    status: 'pending',
    requester: data.requester?.recipient.person ?? asker,
    expiresAt: storableInstant(data.expiresAt),
    settledBy: null,
    comment: null,
    traceId,
    createdAt: storableInstant(event.at),
    settledAt: null,
  };
}

/** Those that one of `people` asked for or may answer. */
export const APPROVALS_OF_PEOPLE = '(item.requester = ANY (:people) OR item.approvers ?| :people)';

export function listApprovals(status?: ApprovalStatus, people?: string[]): Listing<ApprovalRow> {
  return listingOf(table, (rows) => {
    if (status) rows.andWhere({ status });
    if (people) rows.andWhere(APPROVALS_OF_PEOPLE, { people });
  });
}
