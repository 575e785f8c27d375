import { dueKeys, earliest, emptyQueue, schedule } from '@onduty/kernel';

/** Which of a shard's employees need a step, now or later. Those due now take turns. */
export class RunQueue {
  private readonly due = new Set<string>();
  private readonly later = emptyQueue();

  /** One that is due already keeps its place in the line. */
  set(employee: string, wakeAt: number | undefined, now: number): void {
    const isDue = wakeAt !== undefined && wakeAt <= now;
    if (isDue) this.due.add(employee);
    else this.due.delete(employee);
    schedule(this.later, employee, isDue ? undefined : wakeAt);
  }

  dueAt(now: number): Iterable<string> {
    for (const employee of [...dueKeys(this.later, now)]) this.set(employee, now, now);
    return this.due;
  }

  nextWake(): number | undefined {
    return this.due.size > 0 ? 0 : earliest(this.later);
  }
}
