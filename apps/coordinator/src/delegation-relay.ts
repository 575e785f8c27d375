import { addAbortListener } from 'node:events';
import { REFUSALS } from '@onduty/employee';
import { isHired, type EmployeeState, type LogEvent } from '@onduty/kernel';
import type { Log } from '@onduty/log';
import {
  Appender,
  tickOf,
  type Clock,
  type Journal,
  type Replica,
  type ShardLease,
} from '@onduty/runtime';
import { delegationEventsFor, isDelegated, type DelegationEvent, type Task } from '@onduty/tasks';
import type { Logger } from 'pino';

const BETWEEN_ROUNDS_MS = 50;
const AFTER_A_FAULT_MS = 1000;

interface RelayOptions {
  log: Log;
  journal: Journal;
  clock: Clock;
  logger: Logger;
}

/** Carries the delegations of one shard's employees. All that it knows, it can read from state. */
export class DelegationRelay {
  /** The tasks that may have something to relay, each with its employee. */
  private readonly watched = new Map<Task, EmployeeState>();
  private hasNews = true;
  private wake: () => void = () => undefined;

  constructor(
    private readonly replica: Replica,
    private readonly shard: number,
    private readonly options: RelayOptions,
  ) {}

  async serve({ draining, lost }: ShardLease): Promise<void> {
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
        await this.relay(state, task, signal);
      } catch (err) {
        if (signal.aborted) return;
        const where = { employee: state.id, traceId: task.cause.traceId };
        this.options.logger.warn({ err, ...where }, 'cannot carry a delegation');
        this.hasNews = true;
        rest = AFTER_A_FAULT_MS;
      }
    }
    await this.options.clock.sleep(rest, signal);
  }

  private async relay(state: EmployeeState, task: Task, signal: AbortSignal): Promise<void> {
    const plan = () =>
      isHired(state) && !state.halted && !state.governance.restored
        ? delegationEventsFor(
            state,
            task,
            this.replica.employees(),
            tickOf(this.options.clock),
            REFUSALS,
          )
        : { events: [], outstanding: false };
    const expected = plan();
    if (expected.outstanding && expected.events.length === 0) return;

    // What an earlier round or another replica appended may not have been folded here yet.
    await this.replica.catchUp(signal);
    const { events, outstanding } = plan();
    const attempts = task.attempts.length;
    for (const event of events) {
      signal.throwIfAborted();
      await this.append(event);
    }
    if (!outstanding && task.attempts.length === attempts) this.watched.delete(task);
  }

  private append(event: DelegationEvent): Promise<number> {
    const { log, journal, clock } = this.options;
    const writer = event.type === 'work.returned' ? 'workers' : 'api';
    return new Appender(log, writer, journal, clock).append(event);
  }
}
