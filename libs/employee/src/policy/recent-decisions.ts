import type { EventOf, Governance } from '@onduty/kernel';

const RECENT_DECISIONS = 200;

export function noteDecision({ recent }: Governance, decision: EventOf<'decision.made'>): void {
  // A run can be judged only while it lasts.
  if (decision.origin.kind === 'routine') return;
  const turnsOnPolicy = decision.data.actions.some(
    (action) =>
      action.type === 'CREATE_TASK' ||
      action.type === 'REQUEST_APPROVAL' ||
      (action.type === 'SEND_MESSAGE' && action.to !== undefined) ||
      (action.type === 'CREATE_COMMITMENT' &&
        (action.colleague ?? action.destination) !== undefined),
  );
  if (turnsOnPolicy && recent.push(decision) > RECENT_DECISIONS) recent.shift();
}
