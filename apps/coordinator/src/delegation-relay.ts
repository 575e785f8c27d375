import { addAbortListener, setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { REFUSALS } from '@onduty/employee';
import { isHired, type Employee, type EmployeeState, type LogEvent } from '@onduty/kernel';
import type { Log } from '@onduty/log';
import {
  Appender,
  tickOf,
  type Clock,
  type Journal,
  type Replica,
  type ShardLease,
} from '@onduty/runtime';
import {
  delegateFor,
  delegationEventsFor,
  inquiriesFor,
  isDelegated,
  type Delegate,
  type DelegationEvent,
  type Inquiry,
  type Task,
} from '@onduty/tasks';
import type { Logger } from 'pino';

const BETWEEN_ROUNDS_MS = 50;
/** Nothing tells a replica what happens in the shards of another. */
const BETWEEN_POLLS_MS = 500;
const AFTER_A_FAULT_MS = 1000;

interface RelayOptions {
  log: Log;
  journal: Journal;
  clock: Clock;
  logger: Logger;
  /** Reaches `answerInquiry` in a replica that holds the other employee. */
  inquire: (inquiry: Inquiry) => Promise<Delegate | null>;
}

/** Null if there is no such employee. */
export async function answerInquiry(
  replica: Replica,
  inquiry: Inquiry,
  signal: AbortSignal,
): Promise<Delegate | null> {
  const { employee, latest } = inquiry;
  const state = latest ? await replica.latest(employee, signal) : replica.employee(employee);
  return state && isHired(state) ? delegateFor(state, inquiry) : null;
}

/** Carries the delegations of one shard's employees. All that it knows, it can read from state. */
export class DelegationRelay {
  /** The tasks that may have something to relay, each with its employee. */
  private readonly watched = new Map<Task, EmployeeState>();
  /** Each task goes by itself, so that one whose delegate is out of reach holds up no other. */
  private readonly underWay = new Map<Task, Promise<void>>();
  private readonly missedRound = new Set<Task>();
  private hasNews = true;
  private wake: () => void = () => undefined;

  constructor(
    private readonly replica: Replica,
    private readonly shard: number,
    private readonly options: RelayOptions,
  ) {}

  async serve({ draining, lost }: ShardLease): Promise<void> {
    const signal = AbortSignal.any([draining, lost]);
    setMaxListeners(0, signal);
    for (const state of this.replica.view(this.shard).state.employees.values()) {
      for (const task of state.tasks.all.values()) this.watch(state, task);
    }
    const { replica, shard } = this;
    const heard = replica.isWhole ? replica.views : [replica.view(shard)];
    const subscriptions = heard.map((view) =>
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
      await Promise.allSettled(this.underWay.values());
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
    if (this.watched.size > 0) this.askForRound();
  }

  private askForRound(): void {
    this.hasNews = true;
    this.wake();
  }

  private async goRound(signal: AbortSignal): Promise<void> {
    const polls = !this.replica.isWhole && this.watched.size > 0;
    this.hasNews = polls;
    for (const [task, state] of this.watched) {
      if (this.underWay.has(task)) {
        this.missedRound.add(task);
        continue;
      }
      const relayed = this.tryToRelay(state, task, signal).finally(() => {
        this.underWay.delete(task);
        if (this.missedRound.delete(task)) this.askForRound();
      });
      this.underWay.set(task, relayed);
    }
    await this.options.clock.sleep(polls ? BETWEEN_POLLS_MS : BETWEEN_ROUNDS_MS, signal);
  }

  private async tryToRelay(state: EmployeeState, task: Task, signal: AbortSignal): Promise<void> {
    try {
      await this.relay(state, task, signal);
    } catch (err) {
      if (signal.aborted) return;
      const where = { employee: state.id, traceId: task.cause.traceId };
      this.options.logger.warn({ err, ...where }, 'cannot carry a delegation');
      this.missedRound.add(task);
      await this.options.clock.sleep(AFTER_A_FAULT_MS, signal);
    }
  }

  private async relay(state: EmployeeState, task: Task, signal: AbortSignal): Promise<void> {
    const expected = await this.plan(state, task, false);
    if (expected.outstanding && expected.events.length === 0) return;

    // What an earlier round or another replica appended may not have been folded yet.
    await this.replica.latest(state.id, signal);
    const { events, outstanding, attempts } = await this.plan(state, task, true);
    for (const event of events) {
      signal.throwIfAborted();
      await this.append(event);
    }
    if (!outstanding && task.attempts.length === attempts) this.watched.delete(task);
  }

  private async plan(state: EmployeeState, task: Task, latest: boolean) {
    const { clock, inquire } = this.options;
    const attempts = task.attempts.length;
    if (!isWorking(state)) return { events: [], outstanding: false, attempts };

    const inquiries = inquiriesFor(state, task);
    const answers = await Promise.all(inquiries.map((one) => inquire({ ...one, latest })));
    // The answers say nothing of an attempt or a policy that came meanwhile, so it is asked again.
    if (!isWorking(state) || !isDeepStrictEqual(inquiriesFor(state, task), inquiries))
      return { events: [], outstanding: true, attempts };

    const delegates = answers.filter((answer) => answer !== null);
    return { ...delegationEventsFor(state, task, delegates, tickOf(clock), REFUSALS), attempts };
  }

  private append(event: DelegationEvent): Promise<number> {
    const { log, journal, clock } = this.options;
    const writer = event.type === 'work.returned' ? 'workers' : 'api';
    return new Appender(log, writer, journal, clock).append(event);
  }
}

function isWorking(state: EmployeeState): state is Employee {
  return isHired(state) && !state.halted && !state.governance.restored;
}
