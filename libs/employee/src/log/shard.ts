import { getOrAdd, reasonOf, type EmployeeState } from '@onduty/kernel';
import { orphanRuns } from '@onduty/routines';
import { fold } from '../fold.js';
import { emptyEmployee } from '../state.js';
import type { Commit } from './commit.js';

/** The last commit on a subject. */
export interface Head {
  sequence: number;
  epoch: number;
  commitId: string;
}

export interface ShardState {
  /** The last commit that was folded. */
  sequence: number;
  heads: Map<string, Head>;
  employees: Map<string, EmployeeState>;
}

export function emptyShard(): ShardState {
  return { sequence: 0, heads: new Map(), employees: new Map() };
}

export function headOf(shard: ShardState, writer: string): Head {
  return shard.heads.get(writer) ?? { sequence: 0, epoch: 0, commitId: '' };
}

/**
 * Returns the employees that changed. One whose fact cannot be folded is halted, because going on
 * without, say, a cancellation would be worse than stopping.
 */
export function foldCommit(
  shard: ShardState,
  position: { sequence: number; writer: string },
  commit: Commit,
): Set<EmployeeState> {
  const { sequence, writer } = position;
  const newOwner = isOfNewOwner(shard, writer, commit);
  shard.sequence = sequence;
  shard.heads.set(writer, { sequence, epoch: commit.epoch, commitId: commit.id });

  const changed = new Set(newOwner ? orphansOf(shard, writer) : []);
  const employeeOf = (id: string) => getOrAdd(shard.employees, id, () => emptyEmployee(id));
  for (const { employee, reason } of commit.unreadable) {
    const state = employeeOf(employee);
    if (state.halted) continue;
    state.halted = reason;
    changed.add(state);
  }
  for (const event of commit.events) {
    const state = employeeOf(event.employee);
    if (state.halted) continue;
    changed.add(state);
    try {
      fold(state, event);
    } catch (error) {
      state.halted = `cannot fold ${event.type} ${event.id}: ${reasonOf(error)}`;
    }
  }
  return changed;
}

/** Every employee that `foldCommit` may change, of those that there are. */
export function mayChange(
  shard: ShardState,
  { writer }: { writer: string },
  commit: Commit,
): Iterable<EmployeeState> {
  if (isOfNewOwner(shard, writer, commit)) return shard.employees.values();
  const named = [...commit.unreadable, ...commit.events];
  return named.flatMap(({ employee }) => shard.employees.get(employee) ?? []);
}

function isOfNewOwner(shard: ShardState, writer: string, { epoch }: Commit): boolean {
  return epoch > headOf(shard, writer).epoch;
}

function orphansOf(shard: ShardState, writer: string): EmployeeState[] {
  if (writer === 'routines') return [...shard.employees.values()].filter(orphanRuns);
  return writer === 'loop' ? orphanTurns(shard) : [];
}

/** The calls that an earlier owner of the loop made can no longer be answered in the log. */
function orphanTurns(shard: ShardState): EmployeeState[] {
  const waiting = [...shard.employees.values()].filter((state) => state.usage.turns.size > 0);
  for (const state of waiting) {
    for (const turn of state.usage.turns.values()) turn.orphaned = true;
  }
  return waiting;
}
