import { decodeCommit, emptyShard, foldCommit } from '@onduty/employee';
import { INSTALLATION } from '@onduty/incidents';
import type { EmployeeState } from '@onduty/kernel';
import type { CommitItem } from './items.js';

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
