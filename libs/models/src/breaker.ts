const FAILURES_TO_OPEN = 3;
const OPEN_MS = 30_000;
/** One absurd `Retry-After` must not silence an endpoint until the next restart. */
const MAX_OPEN_MS = 3_600_000;

/** What a call showed of its endpoint. One that the caller ended shows nothing. */
export type Health = { is: 'up' | 'unknown' } | { is: 'down'; retryAfterMs?: number };

/** Stops calls to an endpoint that keeps failing, and lets one through now and then to try it. */
export class Breaker {
  private failures = 0;
  private openUntil = 0;
  private isOnTrial = false;

  constructor(private readonly now: () => number) {}

  /** Undefined while it is open. Otherwise the call may go, and must report how it went. */
  admit(): ((health: Health) => void) | undefined {
    if (this.failures < FAILURES_TO_OPEN) return (health) => this.record(health);
    if (this.isOnTrial || this.now() < this.openUntil) return undefined;

    this.isOnTrial = true;
    return (health) => {
      this.isOnTrial = false;
      this.record(health);
    };
  }

  private record(health: Health): void {
    if (health.is === 'up') {
      this.failures = 0;
      this.openUntil = 0;
    } else if (health.is === 'down') {
      this.failures += 1;
      const askedMs = Math.min(health.retryAfterMs ?? 0, MAX_OPEN_MS);
      this.openUntil = Math.max(this.openUntil, this.now() + Math.max(OPEN_MS, askedMs));
    }
  }
}
