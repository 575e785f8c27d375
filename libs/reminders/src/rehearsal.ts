import { toInstant, type Action } from '@onduty/kernel';
import { occurrencesFrom, type WorkCalendar } from '@onduty/time';

const INSTANTS_SHOWN = 10;

/** A timer that the employee sets for itself is no reminder. */
export function remindersOf(
  action: Action,
  calendar: WorkCalendar,
): { description: string; next: string[] }[] {
  if (action.type !== 'CREATE_COMMITMENT' || action.promise) return [];
  const { description, dueAt, recurrence } = action;
  const next = occurrencesFrom(Date.parse(dueAt), recurrence, INSTANTS_SHOWN, calendar);
  return [{ description, next: next.map(toInstant) }];
}

export function dueAtOf(action: Action): string[] {
  if (action.type === 'CREATE_COMMITMENT') return [action.dueAt];
  if (action.type !== 'UPDATE_COMMITMENT') return [];
  if (!action.change) return action.exceptions?.flatMap(({ movedTo }) => movedTo ?? []) ?? [];
  if (action.change.kind === 'move') return [action.change.dueAt];
  return action.change.kind === 'snooze' ? [action.change.until] : [];
}
