import type { ApprovalStatus, ApprovalSubject, EventOf } from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  wholeNumber,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

export interface ApprovalRow extends Row {
  code: string;
  status: ApprovalStatus;
  subject: ApprovalSubject;
  rule: string;
  requester: string | null;
  approvers: string[];
  policyVersion: number;
  expiresAt: string;
  settledBy: string | null;
  comment: string | null;
  traceId: string;
  createdAt: string;
  settledAt: string | null;
}

const table = tableOf<ApprovalRow>('approvals', {
  ...ROW_COLUMNS,
  code: { type: 'text' },
  status: { type: 'text' },
  subject: { type: 'json' },
  rule: { type: 'text' },
  requester: { type: 'text' },
  approvers: { type: 'jsonb' },
  policyVersion: wholeNumber,
  expiresAt: isoInstant,
  settledBy: { type: 'text' },
  comment: { type: 'text' },
  traceId: { type: 'text' },
  createdAt: isoInstant,
  settledAt: isoInstant,
});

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

function requested(event: EventOf<'approval.requested'>, place: Place): ApprovalRow {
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

/** With `people`, only those that one of them asked for or may answer. */
export function listApprovals(
  employee: string,
  { status, people }: { status?: ApprovalStatus; people?: string[] },
  page: PageRequest,
): Query<Page<ApprovalRow>> {
  return (manager) => {
    const rows = rowsOf(manager, table, employee);
    if (status) rows.andWhere({ status });
    if (people) {
      rows.andWhere('(item.requester = ANY (:people) OR item.approvers ?| :people)', { people });
    }
    return pageOf(rows, page);
  };
}
