import type { Action, EventOf, Governance } from '@onduty/kernel';

const RECENT_DECISIONS = 200;

export function turnsOnPolicy(action: Action): boolean {
  return (
    action.type === 'CREATE_TASK' ||
    action.type === 'REQUEST_APPROVAL' ||
    (action.type === 'SEND_MESSAGE' && action.to !== undefined) ||
    (action.type === 'CREATE_COMMITMENT' && (action.colleague ?? action.destination) !== undefined)
  );
}

export function noteDecision({ recent }: Governance, decision: EventOf<'decision.made'>): void {
  // A run can be judged only while it lasts.
  if (decision.origin.kind === 'routine' || !decision.data.actions.some(turnsOnPolicy)) return;
  if (recent.push(decision) > RECENT_DECISIONS) recent.shift();
}
