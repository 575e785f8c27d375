import { setImmediate as afterPendingIo } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { ShardState } from '@onduty/employee';
import type { EmployeeState } from '@onduty/kernel';
import type { ShardView } from './shard-view.js';

const SLICE_MS = 5;

/** A shard's state, with each employee's as bytes of its own. */
export interface PackedShard extends Omit<ShardState, 'employees'> {
  employees: Uint8Array[];
}

/**
 * Packs the state as it is at the call. Given the view that folds into it, it lets all else go on:
 * it works in slices, and takes an employee out of turn just before a commit changes it.
 */
export async function pack(state: ShardState, view?: ShardView): Promise<PackedShard> {
  const position = { sequence: state.sequence, heads: new Map(state.heads) };
  const everyone = [...state.employees.values()];
  const packed = new Map<EmployeeState, Uint8Array>();
  const take = (employee: EmployeeState) => {
    if (!packed.has(employee)) packed.set(employee, serialize(employee));
  };

  // A fault in a listener would stop the fold, which a snapshot is not worth.
  let fault: Error | undefined;
  const unsubscribe = view?.beforeFold((changing) => {
    try {
      for (const employee of changing) take(employee);
    } catch (cause) {
      fault = new Error('an employee cannot be packed', { cause });
    }
  });
  try {
    let sliceEnd = performance.now() + SLICE_MS;
    for (const employee of everyone) {
      take(employee);
      if (!view || performance.now() < sliceEnd) continue;
      await afterPendingIo();
      if (fault) throw fault;
      sliceEnd = performance.now() + SLICE_MS;
    }
  } finally {
    unsubscribe?.();
  }
  return { ...position, employees: everyone.flatMap((employee) => packed.get(employee) ?? []) };
}

/** In slices, it lets the shards that the process serves already go on. */
export async function unpack(
  { employees, ...position }: PackedShard,
  { inSlices = false } = {},
): Promise<ShardState> {
  const states = new Map<string, EmployeeState>();
  let sliceEnd = performance.now() + SLICE_MS;
  for (const bytes of employees) {
    const state = deserialize(bytes) as EmployeeState;
    states.set(state.id, state);
    if (!inSlices || performance.now() < sliceEnd) continue;
    await afterPendingIo();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return { ...position, employees: states };
}
