import { emptyApprovals } from '@onduty/approvals';
import { emptyStrangersFiles } from '@onduty/attachments';
import { emptyUsage } from '@onduty/budgets';
import { emptyInbox } from '@onduty/conversations';
import { emptyOutbox } from '@onduty/delivery';
import { emptyIncidents } from '@onduty/incidents';
import { emptyGovernance, emptyTimers, type EmployeeState } from '@onduty/kernel';
import { emptyPeople } from '@onduty/people';
import { emptyCommitments } from '@onduty/reminders';
import { emptyRoutines } from '@onduty/routines';
import { emptyTasks } from '@onduty/tasks';
import { emptyKeyedRequests } from './turns/keyed-requests.js';

export function awaitsCoordinator(state: EmployeeState): boolean {
  const { governance, decisions, commitments, tasks, outbox, people, routines } = state;
  return (
    governance.submissions.size +
      decisions.size +
      commitments.kept.size +
      tasks.reports.size +
      outbox.unreported.size +
      routines.missingYears.size +
      people.unannounced.size >
    0
  );
}

export function emptyEmployee(id: string): EmployeeState {
  return {
    id,
    sweptAt: 0,
    governance: emptyGovernance(),
    people: emptyPeople(),
    inbox: emptyInbox(),
    keyedRequests: emptyKeyedRequests(),
    decisions: new Map(),
    commitments: emptyCommitments(),
    timers: emptyTimers(),
    outbox: emptyOutbox(),
    conversations: new Map(),
    movedGroups: new Map(),
    strangersFiles: emptyStrangersFiles(),
    usage: emptyUsage(),
    approvals: emptyApprovals(),
    questions: new Map(),
    tasks: emptyTasks(),
    memories: new Map(),
    skills: new Map(),
    routines: emptyRoutines(),
    incidents: emptyIncidents(),
  };
}
