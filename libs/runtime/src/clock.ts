import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Tick } from '@onduty/kernel';
import { orderedId } from './ordered-id.js';

/** All that differs from one run to the next, so that a simulation can stand in for it. */
export interface Clock {
  now(): number;
  /** Calls back once, at that time or later. Returns a function that cancels it. */
  at(time: number, callback: () => void): () => void;
  /** Counts elapsed time, whatever the clock is set to. Ends early on the signal. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** Resolves once the input that has already arrived is handled. */
  afterPendingIo(): Promise<void>;
  newId: () => string;
}

/** Timeouts count elapsed time, and miss a sleeping laptop or a clock that is set. So look often. */
const LONGEST_WAIT_MS = 1000;

export const systemClock: Clock = {
  now: () => Date.now(),

  at(time, callback) {
    const wait = () => setTimeout(check, Math.max(0, Math.min(time - Date.now(), LONGEST_WAIT_MS)));
    const check = () => {
      if (Date.now() >= time) callback();
      else timeout = wait();
    };
    let timeout = wait();
    return () => clearTimeout(timeout);
  },

  sleep: (ms, signal) => sleep(ms, undefined, { signal }).catch(() => undefined),
  afterPendingIo: () => setImmediate(),
  newId: orderedId,
};

export function tickOf(clock: Clock): Tick {
  return { now: clock.now(), newId: clock.newId };
}

/** Waits until the clock shows that much later. Ends early on the signal. */
export function pause(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const end = () => {
      cancel();
      signal.removeEventListener('abort', end);
      resolve();
    };
    const cancel = clock.at(clock.now() + ms, end);
    signal.addEventListener('abort', end);
  });
}
