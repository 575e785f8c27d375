import {
  causeOf,
  type ApprovalStatus,
  type Cause,
  type EventData,
  type EventOf,
} from '@onduty/events';
import { mustGet } from './maps.js';
import { addTimer, removeTimer, type Timers } from './timers.js';

export interface Approval extends EventData<'approval.requested'> {
  id: string;
  cause: Cause;
  status: ApprovalStatus;
  /** The approvers whom the request has reached, each with their messages that were there before it. */
  told: Map<string, string[]>;
  timerIds: string[];
  messageIds: string[];
}

/** A settled one stays for a while, so that a late answer can be told what became of it. */
export interface Approvals {
  all: Map<string, Approval>;
  byCode: Map<string, Approval>;
  pending: Set<Approval>;
  /** Oldest first. */
  settledAt: Map<string, number>;
}

export function emptyApprovals(): Approvals {
  return { all: new Map(), byCode: new Map(), pending: new Set(), settledAt: new Map() };
}

export function addApproval(approvals: Approvals, event: EventOf<'approval.requested'>): void {
  const approval: Approval = {
    ...event.data,
    id: event.id,
    cause: causeOf(event),
    status: 'pending',
    told: new Map(),
    timerIds: [],
    messageIds: [],
  };
  approvals.all.set(approval.id, approval);
  approvals.byCode.set(approval.code, approval);
  approvals.pending.add(approval);
}

export function addApprovalTimer(
  approvals: Approvals,
  timers: Timers,
  event: EventOf<'timer.set'>,
): void {
  mustGet(approvals.all, event.data.subjectId, 'approval').timerIds.push(event.id);
  addTimer(timers, event);
}

export function settleApproval(
  approvals: Approvals,
  timers: Timers,
  { at, data }: EventOf<'approval.settled'>,
): void {
  const approval = mustGet(approvals.all, data.approvalId, 'approval');
  if (!approvals.pending.delete(approval)) throw new Error(`${approval.code} is settled already`);
  approval.status = data.status;
  approvals.settledAt.set(approval.id, Date.parse(at));
  for (const timerId of approval.timerIds) removeTimer(timers, timerId);
}

export function removeApproval(approvals: Approvals, id: string): void {
  approvals.byCode.delete(mustGet(approvals.all, id, 'approval').code);
  approvals.all.delete(id);
  approvals.settledAt.delete(id);
}
