import { attentionAt } from '@onduty/incidents';
import type { EmployeeState } from '@onduty/kernel';
import { RunQueue, type Replica } from '@onduty/runtime';

/** The employees that a round must look at, so that it costs nothing for one with nothing due. */
export class WatchList {
  private readonly queue = new RunQueue();
  /** Since the last round, which looks at each once, however busy it was. */
  private readonly changed: Set<EmployeeState>;

  constructor(private readonly replica: Replica) {
    this.changed = new Set(replica.employees());
    for (const view of replica.views) {
      view.onFold((changed) => changed.forEach((state) => this.changed.add(state)));
    }
  }

  at(now: number): EmployeeState[] {
    for (const state of this.changed) this.queue.set(state.id, attentionAt(state), now);
    this.changed.clear();
    return [...this.queue.dueAt(now)].flatMap((id) => this.replica.employee(id) ?? []);
  }
}
