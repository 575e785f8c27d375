import { identitiesOf, type Action, type EventOf } from '@onduty/events';
import { countOpen, type Employee } from '@onduty/state';

export const MAX_OPEN_REMINDERS = 1000;

export type RefusalRule =
  | 'too-many-reminders'
  | 'commitment-ended'
  | 'not-the-owner'
  | 'changed-twice'
  | 'needs-a-person'
  | 'timer-superseded'
  | 'set-aside';

export type Verdict =
  | { outcome: 'allowed'; rule: 'own-request' | 'own-timer' | 'no-action' }
  | { outcome: 'refused'; rule: RefusalRule };

type Decision = EventOf<'decision.made'>;

/** Allows all of a decision's actions or none, against the latest state. */
export function judge(state: Employee, decision: Decision): Verdict {
  const { actions } = decision.data;
  if (actions.length === 0) return { outcome: 'allowed', rule: 'no-action' };

  const rule =
    actions.map((action) => objection(state, decision, action)).find(Boolean) ??
    objectionToTheWhole(state, decision);
  if (rule) return { outcome: 'refused', rule };
  return {
    outcome: 'allowed',
    rule: decision.origin.kind === 'timer' ? 'own-timer' : 'own-request',
  };
}

function objection(state: Employee, decision: Decision, action: Action): RefusalRule | undefined {
  const { origin } = decision;
  if (action.type === 'FOLLOW_UP') {
    // Gone when the commitment was moved or ended between the firing and now.
    const live = origin.kind === 'timer' && state.timers.all.has(action.timerId);
    return live ? undefined : 'timer-superseded';
  }
  if (origin.kind !== 'person' || decision.data.turn?.speaker.person !== origin.person) {
    return 'needs-a-person';
  }

  switch (action.type) {
    case 'SEND_MESSAGE':
      return undefined;
    case 'CREATE_COMMITMENT':
      return state.commitments.all.has(action.commitmentId) ? 'changed-twice' : undefined;
    case 'UPDATE_COMMITMENT': {
      const commitment = state.commitments.all.get(action.commitmentId);
      if (!commitment) return 'commitment-ended';
      const owns = identitiesOf(state.config, origin.person).includes(commitment.owner.person);
      return owns ? undefined : 'not-the-owner';
    }
  }
}

function objectionToTheWhole(state: Employee, { origin, data }: Decision): RefusalRule | undefined {
  // Each action's facts are worked out from the state before any of them.
  const touched = commitmentsTouched(state, data.actions);
  if (new Set(touched).size < touched.length) return 'changed-twice';

  const created = data.actions.filter(({ type }) => type === 'CREATE_COMMITMENT').length;
  if (created === 0 || origin.kind !== 'person') return undefined;
  const open = countOpen(state.commitments, identitiesOf(state.config, origin.person));
  const cancelled = data.actions.filter(
    (action) =>
      action.type === 'UPDATE_COMMITMENT' &&
      action.change.kind === 'cancel' &&
      state.commitments.all.get(action.commitmentId)?.status !== 'overdue',
  ).length;
  return open + created - cancelled > MAX_OPEN_REMINDERS ? 'too-many-reminders' : undefined;
}

export function commitmentsTouched(state: Employee, actions: Action[]): string[] {
  return actions.flatMap((action) => {
    if (action.type === 'SEND_MESSAGE') return [];
    if (action.type !== 'FOLLOW_UP') return action.commitmentId;
    return state.timers.all.get(action.timerId)?.commitmentId ?? [];
  });
}
