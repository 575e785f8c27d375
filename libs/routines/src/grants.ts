import {
  changesBetween,
  entryOf,
  needsGrant,
  runSameCommand,
  runsProgram,
  sourceGrantKey,
  type Employee,
  type Origin,
  type Policy,
  type RoutineSpec,
  type Source,
} from '@onduty/kernel';
import { routineOf } from './parties.js';
import { runOf, type Routine } from './state.js';

/** The name of the grant that covers exactly this work on exactly this schedule. */
export function grantFor({ config }: Employee, name: string, spec: RoutineSpec) {
  if (spec.kind !== 'task') return undefined;
  const asked = JSON.stringify([name, spec.work, spec.schedule]);
  return Object.keys(config.routineGrants).find((key) => {
    const { routine, work, schedule } = entryOf(config.routineGrants, key) ?? {};
    return JSON.stringify([routine, work, schedule]) === asked;
  });
}

/** The grant under which a run may write. A dry run, a brief and a routine from chat have none. */
export function grantOfRun(state: Employee, origin: Origin): string | undefined {
  const routine = routineOf(state, origin);
  const run = runOf(state.routines, origin);
  if (!routine || !run || routine.owner || run.trigger === 'dry_run') return undefined;
  return grantFor(state, routine.name, run.spec);
}

/**
 * Whether the policy lets a source be read as it is written. A grant may hold a limit, so it also
 * binds a source that has dropped the limit, under the same name or with the same command.
 */
export function isGranted(policy: Policy, routine: Routine, name: string, source: Source): boolean {
  if (!runsProgram(source)) return true;
  // Its command was approved when it was asked for in chat.
  if (routine.owner) return !needsGrant(source);

  const ownKey = sourceGrantKey(routine.name, name);
  const binding = Object.entries(policy.sourceGrants).filter(
    ([key, granted]) => key === ownKey || runSameCommand(granted, source),
  );
  if (binding.length === 0) return !needsGrant(source);
  return binding.some(
    ([key, granted]) => key === ownKey && changesBetween(granted, source).length === 0,
  );
}
