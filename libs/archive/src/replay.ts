import { isDeepStrictEqual } from 'node:util';
import { decodeCommit, emptyShard, foldCommit } from '@onduty/employee';
import { INSTALLATION } from '@onduty/incidents';
import type { EmployeeState } from '@onduty/kernel';
import { BadInputError } from './bad-input.js';
import type { CommitItem, Items } from './items.js';

/** Folds a copy in memory, to see what it comes to before it is stored. */
export class Replay {
  private readonly shard = emptyShard();
  /** How many events could be read. */
  events = 0;

  fold({ writer, payload }: CommitItem): void {
    const commit = decodeCommit(payload, writer);
    // The epochs of several shards mean nothing in one.
    foldCommit(this.shard, { sequence: 0, writer }, { ...commit, epoch: 0 });
    this.events += commit.events.length;
  }

  get employees(): EmployeeState[] {
    return [...this.shard.employees.values()].filter(({ id }) => id !== INSTALLATION);
  }
}

export async function replayed(items: Items): Promise<Replay> {
  const replay = new Replay();
  for await (const item of items) if (item.kind === 'commit') replay.fold(item);
  return replay;
}

export function assertSameStanding(before: Replay, after: Replay): void {
  const standing = ({ events, employees }: Replay) => ({
    events,
    employees: employees.map(({ id, halted }) => [id, halted !== undefined]),
  });
  if (isDeepStrictEqual(standing(before), standing(after))) return;
  throw new BadInputError('Nothing was erased, because the log would no longer fold without it.');
}
