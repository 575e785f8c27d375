import type { Spend } from '@onduty/kernel';
import { ATTEMPT_LEASE_MS } from '../contract.js';

const SHORTEST_GAP_MS = 1000;
/** Short enough that most of the lease is left for a coordinator's takeover. */
const LONGEST_GAP_MS = ATTEMPT_LEASE_MS / 6;

interface Beat {
  progress?: string | undefined;
  spent: Spend;
}

/** Which heartbeats are worth an event. Forgetting an attempt costs only one event more. */
export class HeartbeatThrottle {
  /** Oldest first. */
  private readonly last = new Map<string, { at: number; spent: Spend }>();

  /** A beat that it admits counts as written. */
  admits(attempt: string, { progress, spent }: Beat, now: number): boolean {
    this.forgetBefore(now - LONGEST_GAP_MS);
    const last = this.last.get(attempt);
    if (last) {
      const hasSpent = spent.tokens > last.spent.tokens || spent.money > last.spent.money;
      const isNews = hasSpent || progress !== undefined;
      if (!isNews || now - last.at < SHORTEST_GAP_MS) return false;
    }
    this.last.delete(attempt);
    this.last.set(attempt, { at: now, spent });
    return true;
  }

  forget(attempt: string): void {
    this.last.delete(attempt);
  }

  private forgetBefore(time: number): void {
    for (const [attempt, { at }] of this.last) {
      if (at >= time) return;
      this.last.delete(attempt);
    }
  }
}
