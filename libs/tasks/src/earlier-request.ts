import type { Action, ActionOf, Cause, Employee } from '@onduty/kernel';

/** What came of the first request with some task id. */
export interface EarlierRequest {
  outcome: 'allowed' | 'needs_approval' | 'undecided';
  approval?: { id: string; code: string };
  goal: string | undefined;
  requester: string | null;
  traceId: string;
}

/** The furthest along comes first, since any other request with that id will be refused. */
export function earlierRequestFor(state: Employee, taskId: string): EarlierRequest | undefined {
  const { tasks, approvals, decisions, inbox } = state;
  const task = tasks.all.get(taskId);
  if (task) {
    const { goal, requester, cause } = task;
    return {
      outcome: 'allowed',
      goal,
      requester: requester.recipient.person,
      traceId: cause.traceId,
    };
  }
  for (const { id, code, subject, cause } of approvals.pending) {
    if (subject.kind !== 'action' || !creates(subject.action, taskId)) continue;
    const { goal } = subject.action;
    return { outcome: 'needs_approval', approval: { id, code }, goal, ...askedUnder(cause) };
  }
  for (const event of [...decisions.values(), ...inbox.requests.values()]) {
    const asked = event.data.actions.find((action) => creates(action, taskId));
    if (asked) return { outcome: 'undecided', goal: asked.goal, ...askedUnder(event) };
  }
  return undefined;
}

function creates(action: Action, taskId: string): action is ActionOf<'CREATE_TASK'> {
  return action.type === 'CREATE_TASK' && action.taskId === taskId;
}

function askedUnder({ origin, traceId }: Cause) {
  return { requester: origin.kind === 'person' ? origin.person : null, traceId };
}
