import { addAbortListener } from 'node:events';
import { MAX_COMMIT_BYTES } from '@onduty/employee';
import { isStoodDown, type EmployeeState, type LogEvent, type Processor } from '@onduty/kernel';
import type { Log } from '@onduty/log';
import type { Logger } from 'pino';
import { takeBatch } from './batch.js';
import { tickOf, type Clock } from './clock.js';
import { Fence } from './fence.js';
import type { Journal } from './journal.js';
import { plan, planJob, shortReason, type Planned } from './plan.js';
import { RunQueue } from './run-queue.js';
import type { ShardLease } from './shard-keeper.js';
import type { ShardView } from './shard-view.js';

/** A backlog goes through the services in slices, so that its first sends do not wait for its last. */
const STEPS_PER_COMMIT = 100;
/** One employee's backlog leaves room in each commit for the others. */
const JOBS_PER_EMPLOYEE = 50;
const REST_MS = 1000;

/** Runs an effect whose job has been folded, and resolves with what became of it. */
export type Perform<Effect> = (
  effect: Effect,
  state: EmployeeState,
  lost: AbortSignal,
) => Promise<LogEvent[]>;

export interface OwnerOptions<Effect> {
  processor: Processor<Effect>;
  perform?: Perform<Effect>;
  log: Log;
  view: ShardView;
  clock: Clock;
  journal: Journal;
  logger: Logger;
}

interface Step<Effect> extends Planned<Effect> {
  state: EmployeeState;
}

/** Serves one shard for one service: step, commit, fold, start the effects, and again. */
export class Owner<Effect> {
  private readonly runQueue = new RunQueue();
  /** What effects came to, waiting for the next commit. */
  private readonly outcomes: Step<Effect>[] = [];
  private effectsRunning = 0;
  private ownedSince = 0;
  private wake: () => void = () => undefined;

  constructor(private readonly options: OwnerOptions<Effect>) {}

  /** Resolves when it has drained or was deposed, and rejects when the lease is lost. */
  async serve({ draining, lost }: ShardLease): Promise<void> {
    const { processor, log, view, clock, journal, logger } = this.options;
    const fence = new Fence(log, view, processor.writer, clock, logger);
    await fence.claim(AbortSignal.any([draining, lost]));
    this.ownedSince = clock.now();
    logger.info('serving the shard');

    this.review(view.state.employees.values());
    const unsubscribe = view.onFold((changed) => {
      this.review(changed);
      if (fence.deposed || this.runQueue.nextWake() !== undefined) this.wake();
    });
    const listeners = [draining, lost].map((signal) => addAbortListener(signal, () => this.wake()));
    try {
      for (;;) {
        await clock.afterPendingIo();
        lost.throwIfAborted();
        if (fence.deposed) break;
        const batch = takeBatch(this.outcomes);
        if (!draining.aborted) this.addSteps(batch);

        if (batch.length > 0) {
          const committed = journal.startCommit(processor.writer);
          const parts = batch.map(({ encoded }) => encoded);
          if (!(await fence.commit(parts, lost))) break;
          committed(batch.map(({ events }) => events));
          for (const step of batch) void this.perform(step, lost);
        } else if (draining.aborted && this.effectsRunning === 0) {
          return;
        } else {
          await this.idle(draining.aborted ? undefined : this.runQueue.nextWake());
        }
      }
      logger.warn('another replica has taken the shard');
    } finally {
      unsubscribe();
      for (const listener of listeners) listener[Symbol.dispose]();
    }
  }

  private review(employees: Iterable<EmployeeState>): void {
    const { processor, clock } = this.options;
    for (const state of employees) {
      const rests = state.halted ?? (isStoodDown(state) && !processor.worksWhileStoodDown?.(state));
      this.runQueue.set(state.id, rests ? undefined : processor.wakeAt(state), clock.now());
    }
  }

  private addSteps(batch: Step<Effect>[]): void {
    const { view, clock } = this.options;
    let room = MAX_COMMIT_BYTES - batch.reduce((sum, step) => sum + step.encoded.bytes, 0);
    const fullAt = batch.length + STEPS_PER_COMMIT;
    for (const employee of this.runQueue.dueAt(clock.now())) {
      if (batch.length >= fullAt) return;
      const state = view.state.employees.get(employee);
      if (!state) continue;
      for (const step of this.stepsOf(state)) {
        room -= step.encoded.bytes;
        if (room < 0) return;
        batch.push(step);
        // Folding the commit puts it back, at the end of the line.
        this.runQueue.set(employee, undefined, 0);
      }
    }
  }

  private *stepsOf(state: EmployeeState): Generator<Step<Effect>> {
    const { processor, clock, logger } = this.options;
    const tick = { ...tickOf(clock), ownedSince: this.ownedSince };
    let taken = 0;
    try {
      for (const job of processor.step(state, tick)) {
        const planned = planJob(job, processor.writer, (err, { events }) => {
          logger.error({ err, employee: state.id, traceId: events[0]?.traceId }, 'set aside');
        });
        if (planned.events.length === 0) continue;
        yield { ...planned, state };
        taken += 1;
        if (taken === JOBS_PER_EMPLOYEE) return;
      }
    } catch (err) {
      logger.error({ err, employee: state.id }, 'the step failed');
    }
    // A step that yields nothing although it is due must not spin.
    if (taken === 0) this.runQueue.set(state.id, tick.now + REST_MS, tick.now);
  }

  private async perform({ effect, state, events }: Step<Effect>, lost: AbortSignal): Promise<void> {
    const { processor, perform, logger, clock } = this.options;
    if (effect === undefined || !perform) return;
    const record = (outcome: LogEvent[] = []) => {
      if (outcome.length > 0)
        this.outcomes.push({ ...plan<Effect>({ events: outcome }, processor.writer), state });
    };
    this.effectsRunning += 1;
    try {
      record(await perform(effect, state, lost));
    } catch (err) {
      const where = { employee: state.id, traceId: events[0]?.traceId };
      logger.error({ err, ...where }, 'the effect failed');
      try {
        record(processor.giveUp?.(state, effect, shortReason(err), tickOf(clock)));
      } catch (err) {
        // Nobody awaits an effect, so throwing would end the process, for every employee.
        logger.error({ err, ...where }, 'cannot give the effect up');
      }
    } finally {
      this.effectsRunning -= 1;
      this.wake();
    }
  }

  private async idle(until: number | undefined): Promise<void> {
    let cancel: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (until !== undefined) cancel = this.options.clock.at(until, resolve);
    });
    cancel?.();
  }
}
