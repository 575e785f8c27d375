import type { Emit, EventOf } from './events/catalogue.js';
import { causeOf, type Cause } from './events/envelope.js';
import type { TimerPurpose } from './events/timers.js';
import { toInstant } from './fields.js';
import { emptyQueue, schedule, type PriorityQueue } from './priority-queue.js';

export interface Timer {
  /** Its `timer.set` event, whose id is the timer's. */
  cause: Cause;
  /** A commitment, an approval or a question, as the purpose says. */
  subjectId: string;
  purpose: TimerPurpose;
  dueAt: number;
}

/** A timer that fired stays until a verdict settles it, so firing alone consumes nothing. */
export interface Timers {
  all: Map<string, Timer>;
  unfired: PriorityQueue;
}

export function emptyTimers(): Timers {
  return { all: new Map(), unfired: emptyQueue() };
}

export function addTimer(timers: Timers, event: EventOf<'timer.set'>): void {
  const { subjectId, purpose } = event.data;
  const dueAt = Date.parse(event.data.dueAt);
  timers.all.set(event.id, { cause: causeOf(event), subjectId, purpose, dueAt });
  schedule(timers.unfired, event.id, dueAt);
}

/** False for a timer that was cancelled just before it fired. */
export function markFired(timers: Timers, timerId: string): boolean {
  const wasSet = timers.unfired.positions.has(timerId);
  schedule(timers.unfired, timerId, undefined);
  return wasSet;
}

/** A verdict spends only a timer that has fired, whatever its decision claimed. */
export function spendTimer(timers: Timers, timerId: string): void {
  if (!timers.unfired.positions.has(timerId)) timers.all.delete(timerId);
}

export function removeTimer(timers: Timers, timerId: string): void {
  timers.all.delete(timerId);
  schedule(timers.unfired, timerId, undefined);
}

export function setTimer(emit: Emit, subjectId: string, purpose: TimerPurpose, dueAt: number) {
  return emit('timer.set', { subjectId, purpose, dueAt: toInstant(dueAt) });
}
