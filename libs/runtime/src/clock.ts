import { randomUUID } from 'node:crypto';
import type { Moment } from '@onduty/events';

export interface Clock {
  now(): number;
  /** Calls back once, at that time or later. Returns a function that cancels it. */
  at(time: number, callback: () => void): () => void;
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
};

export function momentOf(clock: Clock): Moment {
  return { now: clock.now(), newId: randomUUID };
}
