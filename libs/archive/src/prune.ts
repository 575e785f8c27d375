import { isDeepStrictEqual } from 'node:util';
import { expire } from '@onduty/employee';
import type { EmployeeState } from '@onduty/kernel';
import { BadInputError } from './bad-input.js';
import { erased, type Erasure } from './erase/eraser.js';
import type { Items, ItemSource } from './items.js';
import type { LogStore } from './nats/log-store.js';
import { withWholePrompts } from './prompts.js';
import { assertSameStanding, replayed, type Replay } from './replay.js';
import { retentionEraser } from './retention/eraser.js';
import { inUse } from './retention/in-use.js';
import { keepingExcerpts } from './retention/quoted.js';
import { rewrite, type Rehearsal } from './rewrite.js';

export interface Period {
  now: number;
  /** What is older than this is erased. */
  cutoff: number;
}

export interface Pruned extends Erasure {
  /** Employees who lose nothing, since they are halted or something open would have changed. */
  skipped: string[];
  /** An earlier erasure had been cut off after its point of no return, and was finished first. */
  resumed: boolean;
}

/** Says what `prune` would do. It changes nothing, and may run beside the services. */
export async function previewPruning(store: LogStore, period: Period): Promise<Pruned> {
  await store.finishedLog();
  const { outcome } = await rehearsePruning(await store.contents(), period);
  return { ...outcome, resumed: false };
}

/** Replaces the log by a copy without its old words. Cut off anywhere, it loses nothing. */
export function prune(store: LogStore, period: Period): Promise<Pruned> {
  return rewrite(store, (source) => rehearsePruning(source, period));
}

/** Makes the copy in memory. It leaves each employee either in the same state, or untouched. */
export async function rehearsePruning(
  stored: ItemSource,
  { now, cutoff }: Period,
): Promise<Rehearsal<Omit<Pruned, 'resumed'>>> {
  const source = await withWholePrompts(stored);
  const inUseIn = ({ employees }: Replay) =>
    employees.map((state) => {
      // As its next event will find it, since an idle employee has had none to sweep its state.
      if (!state.halted) expire(state, now);
      return inUse(state, cutoff);
    });
  const inUseAfter = async (items: Items) => inUseIn(await replayed(items));
  const before = await replayed(source());
  const everyone = inUseIn(before);

  async function tryOn(employees: EmployeeState[]) {
    const ofOldWords = await retentionEraser(source, { cutoff, employees, inUseAfter });
    const eraser = await keepingExcerpts(source, ofOldWords);
    const erasure: Erasure = { events: 0, objects: 0, byType: {} };
    const after = await replayed(erased(source(), eraser, erasure));
    const states = new Map(inUseIn(after).map((state) => [state.id, state]));
    const changed = everyone.filter((state) => !isDeepStrictEqual(state, states.get(state.id)));
    return { employees, eraser, erasure, after, changed: new Set(changed) };
  }

  // A halted employee's state does not show all that it has open.
  const first = await tryOn(everyone.filter(({ halted }) => !halted));
  const { employees, eraser, erasure, after, changed } =
    first.changed.size === 0
      ? first
      : await tryOn(first.employees.filter((state) => !first.changed.has(state)));
  if (changed.size > 0) {
    throw new BadInputError('Nothing was erased, because what is open would have changed.');
  }
  assertSameStanding(before, after);

  const pruned = new Set(employees);
  const skipped = everyone.filter((state) => !pruned.has(state)).map(({ id }) => id);
  return { outcome: { ...erasure, skipped }, after, copy: () => erased(source(), eraser) };
}
