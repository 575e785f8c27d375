import type { Cause, EventData } from '@onduty/kernel';
import type { ApprovalStatus } from './events.js';

interface Told {
  /** When it went out to them, and when it did again as a nudge. */
  firstAt: number;
  lastAt: number;
  /** The keys of those in which it arrived. */
  conversations: string[];
  /** Their messages that were there before it. */
  precededBy: string[];
}

export interface Approval extends EventData<'approval.requested'> {
  id: string;
  cause: Cause;
  status: ApprovalStatus;
  /** The approvers whom the request has reached. */
  told: Map<string, Told>;
  settledBy?: string;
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

declare module '@onduty/kernel' {
  interface EmployeeState {
    approvals: Approvals;
  }
}
