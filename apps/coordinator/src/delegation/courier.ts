import { addAbortListener } from 'node:events';
import type { LogEvent } from '@onduty/events';
import { Appender, momentOf, type Replica, type Tenure } from '@onduty/runtime';
import type { Platform } from '@onduty/service';
import { isHired, type EmployeeState, type Task } from '@onduty/state';
import { errandsFor, isDelegated, type Errand } from './errands.js';

const BETWEEN_ROUNDS_MS = 50;
const AFTER_A_FAULT_MS = 1000;

/** Carries the delegations of one shard's employees. All that it knows, it can read from state. */
export class Courier {
  /** The tasks that may have an errand, each with its employee. */
  private readonly watched = new Map<Task, EmployeeState>();
  private hasNews = true;
  private wake: () => void = () => undefined;

  constructor(
    private readonly platform: Platform,
    private readonly replica: Replica,
    private readonly shard: number,
  ) {}

  async serve({ draining, lost }: Tenure): Promise<void> {
    const signal = AbortSignal.any([draining, lost]);
    for (const state of this.replica.view(this.shard).state.employees.values()) {
      for (const task of state.tasks.all.values()) this.watch(state, task);
    }
    const subscriptions = this.replica.views.map((view) =>
      view.onFold((_changed, events) => this.hear(view.shard, events)),
    );
    const stopping = addAbortListener(signal, () => this.wake());
    try {
      while (!signal.aborted) {
        if (this.hasNews) await this.goRound(signal);
        else await new Promise<void>((resolve) => (this.wake = resolve));
      }
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe();
      stopping[Symbol.dispose]();
    }
  }

  private watch(state: EmployeeState, task: Task): void {
    if (task.attempts.some(isDelegated)) this.watched.set(task, state);
  }

  private hear(shard: number, events: LogEvent[]): void {
    for (const { type, employee, data } of shard === this.shard ? events : []) {
      if (type !== 'attempt.offered' || data.pool !== undefined) continue;
      const state = this.replica.employee(employee);
      const task = state?.tasks.all.get(data.taskId);
      if (state && task) this.watch(state, task);
    }
    if (this.watched.size === 0) return;
    this.hasNews = true;
    this.wake();
  }

  private async goRound(signal: AbortSignal): Promise<void> {
    let rest = BETWEEN_ROUNDS_MS;
    this.hasNews = false;
    for (const [task, state] of this.watched) {
      try {
        await this.attend(state, task, signal);
      } catch (err) {
        if (signal.aborted) return;
        const where = { employee: state.id, traceId: task.cause.traceId };
        this.platform.logger.warn({ err, ...where }, 'cannot carry a delegation');
        this.hasNews = true;
        rest = AFTER_A_FAULT_MS;
      }
    }
    await this.platform.clock.sleep(rest, signal);
  }

  private async attend(state: EmployeeState, task: Task, signal: AbortSignal): Promise<void> {
    const plan = () =>
      isHired(state) && !state.halted && !state.governance.restored
        ? errandsFor(state, task, this.replica.employees(), momentOf(this.platform.clock))
        : { errands: [], outstanding: false };
    const expected = plan();
    if (expected.outstanding && expected.errands.length === 0) return;

    // What an earlier round or another replica appended may not have been folded here yet.
    await this.catchUp(signal);
    const { errands, outstanding } = plan();
    const attempts = task.attempts.length;
    for (const errand of errands) {
      signal.throwIfAborted();
      await this.append(errand);
    }
    if (!outstanding && task.attempts.length === attempts) this.watched.delete(task);
  }

  private async catchUp(signal: AbortSignal): Promise<void> {
    const { log } = this.platform;
    await Promise.all(
      this.replica.views.map(async (view) =>
        view.reached(await log.lastSequence(view.shard), signal),
      ),
    );
  }

  private append(errand: Errand): Promise<number> {
    const { log, journal, clock } = this.platform;
    const writer = errand.type === 'work.returned' ? 'workers' : 'api';
    return new Appender(log, writer, journal, clock).append(errand);
  }
}
