import { outdateGivenUp, type SendEnd } from '@onduty/delivery';
import {
  addTimer,
  causeOf,
  conversationKey,
  DAY_MS,
  mustGet,
  olderThan,
  removeTimer,
  type EmployeeState,
  type EventOf,
  type LogEvent,
  type Timers,
} from '@onduty/kernel';
import { FILE_EDIT } from './events.js';
import type { Approval, Approvals } from './state.js';

export function foldApprovals(state: EmployeeState, event: LogEvent): void {
  const { approvals, timers, outbox } = state;
  switch (event.type) {
    case 'approval.requested':
      addApproval(approvals, event);
      return noteFileEdit(state, event.id);
    case 'approval.settled':
      outdateGivenUp(outbox, ({ approvalId }) => approvalId === event.data.approvalId);
      closeApproval(approvals, timers, event);
      return noteFileEdit(state, event.data.approvalId);
    case 'timer.set': {
      const approval = approvals.all.get(event.data.subjectId);
      approval?.timerIds.push(event.id);
      if (approval) addTimer(timers, event);
      return;
    }
    case 'message.queued': {
      const { approvalId } = event.data;
      if (approvalId) mustGet(approvals.all, approvalId, 'approval').messageIds.push(event.id);
      return;
    }
    default:
      return;
  }
}

function addApproval(approvals: Approvals, event: EventOf<'approval.requested'>): void {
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

function closeApproval(
  approvals: Approvals,
  timers: Timers,
  { at, data }: EventOf<'approval.settled'>,
): void {
  const approval = mustGet(approvals.all, data.approvalId, 'approval');
  if (!approvals.pending.delete(approval)) throw new Error(`${approval.code} is settled already`);
  approval.status = data.status;
  approval.settledBy = data.by;
  approvals.settledAt.set(approval.id, Date.parse(at));
  for (const timerId of approval.timerIds) removeTimer(timers, timerId);
}

function noteFileEdit({ approvals, governance }: EmployeeState, approvalId: string): void {
  const { rule, status } = mustGet(approvals.all, approvalId, 'approval');
  if (rule === FILE_EDIT) governance.fileUnanswered = status === 'expired' || status === 'void';
}

export function noteApproversTold(
  { approvals }: EmployeeState,
  { messages, receipt }: SendEnd,
): void {
  if (!receipt) return;
  for (const { approvalId = '', recipient, precededBy = [] } of messages) {
    const told = approvals.all.get(approvalId)?.told;
    const earlier = told?.get(recipient.person);
    told?.set(recipient.person, {
      firstAt: earlier?.firstAt ?? receipt.attemptedAt,
      lastAt: receipt.attemptedAt,
      conversations: [...(earlier?.conversations ?? []), conversationKey(receipt.address)],
      precededBy: earlier?.precededBy ?? precededBy,
    });
  }
}

export function expireApprovals({ approvals }: EmployeeState, now: number): void {
  for (const id of olderThan(approvals.settledAt, now - 30 * DAY_MS, (at) => at)) {
    approvals.byCode.delete(mustGet(approvals.all, id, 'approval').code);
    approvals.all.delete(id);
    approvals.settledAt.delete(id);
  }
}
