import type { LogEvent } from './events/catalogue.js';
import type { Tick } from './events/envelope.js';
import type { EmployeeState } from './state.js';

/**
 * Events that are committed together, and an effect that starts only once they are folded.
 * No events means "not yet".
 */
export interface JobResult<Effect = never> {
  events: LogEvent[];
  effect?: Effect;
}

/** One thing that is undone. */
export interface Job<Effect = never> {
  run(): JobResult<Effect>;
  /** What to commit when `run` throws or its events cannot be stored, so that it blocks nothing. */
  setAside?(reason: string): JobResult<Effect>;
}

/** A service's rules: pure questions to the state about what is still undone. */
export interface Processor<Effect = never> {
  writer: 'loop' | 'coordinator' | 'scheduler' | 'outbox' | 'routines';
  /**
   * Jobs that can all go into one commit. The runtime takes as many as fit, and asks again only
   * after the state has folded them.
   */
  step(state: EmployeeState, tick: Tick): Iterable<Job<Effect>>;
  /** What to commit when an effect throws, or comes to events that cannot be stored. */
  giveUp?(state: EmployeeState, effect: Effect, reason: string, tick: Tick): LogEvent[];
  /** Whether it has work for an employee that is stood down. Absent, it has none. */
  worksWhileStoodDown?(state: EmployeeState): boolean;
  /** Since or from when there is a job, if no event comes first. */
  wakeAt(state: EmployeeState): number | undefined;
}
