import type { Rehearsal } from '@onduty/events';
import { judge } from '@onduty/policy';
import type { Employee, Received } from '@onduty/state';
import { decideBurst } from './decide.js';

/** What would be decided about a message if the moment it was sent were now. */
export function rehearse(state: Employee, message: Received, newId: () => string): Rehearsal {
  const [made] = decideBurst(state, [message], { now: Date.parse(message.data.sentAt), newId });
  if (!made) throw new Error('a message was left undecided');

  const { intent, decision, actions } = made.data;
  const { outcome, rule } = judge(state, made);
  const [dueAt = null] = actions.flatMap((action) => {
    if (action.type === 'CREATE_COMMITMENT') return action.dueAt;
    if (action.type !== 'UPDATE_COMMITMENT') return [];
    if (action.change.kind === 'move') return action.change.dueAt;
    return action.change.kind === 'snooze' ? action.change.until : [];
  });
  return { intent, dueAt, decision, verdict: outcome, rule, actions };
}
