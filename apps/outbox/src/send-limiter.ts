import { RateLimit } from '@onduty/service';

/** Keeps one account under its limit for a second, over all of its conversations. */
export class SendLimiter {
  private readonly limit: RateLimit;
  private nextTurnAt = 0;

  constructor(private readonly perSecond: number) {
    this.limit = new RateLimit(perSecond, 1000);
  }

  /**
   * Counts a send, or returns how long it must wait. Each is given a turn of its own, or else a
   * crowd would all try again every second, in the log, until they ran out of attempts.
   */
  take(now: number): number | undefined {
    const waitMs = this.limit.take('', now);
    if (waitMs === undefined) return undefined;
    const turnAt = Math.max(this.nextTurnAt, now + waitMs);
    this.nextTurnAt = turnAt + Math.ceil(1000 / this.perSecond);
    return turnAt - now;
  }
}
