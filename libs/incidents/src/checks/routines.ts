import { soonest, type EmployeeState } from '@onduty/kernel';
import { nextPollAt, type Routine } from '@onduty/routines';
import { describeWait, type Finding } from '../finding.js';

/** Outside a pause, an occurrence becomes a run or a skip at once, however busy the employee is. */
export function missedRoutines(state: EmployeeState, now: number, graceMs: number): Finding[] {
  return [...state.routines.all.values()].flatMap((routine): Finding[] => {
    const since = dueSince(state, routine);
    if (since === undefined || now - since < graceMs) return [];
    const summary = `${state.id}'s routine "${routine.name}" has not run, and has been due for ${describeWait(since, now)}.`;
    return [{ ledger: state.id, cause: 'missed', subject: routine.name, summary }];
  });
}

export function routinesDueAt(state: EmployeeState): number | undefined {
  return soonest(...[...state.routines.all.values()].map((routine) => dueSince(state, routine)));
}

function dueSince({ governance }: EmployeeState, routine: Routine): number | undefined {
  const { next, run, polling, handledThrough, paused, resumed } = routine;
  if (run?.trigger === 'dry_run' || paused || governance.paused) return undefined;
  if (next) return Math.max(next.at, resumed?.at ?? 0);
  const pollAt = nextPollAt(routine);
  // One that has never been read has been due since it was set up.
  return pollAt !== undefined && polling.at === 0 ? handledThrough : pollAt;
}
