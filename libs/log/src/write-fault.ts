import { reasonOf } from '@onduty/kernel';

/** A service that is not ready gets no requests, and so no write that could clear the fault. */
const REMEMBERED_MS = 10_000;

/** Whether the log takes commits, as far as this process has seen. */
export class WriteFault {
  private last: { reason: string; at: number } | undefined;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get reason(): string | undefined {
    return this.last && this.now() - this.last.at < REMEMBERED_MS ? this.last.reason : undefined;
  }

  failed(error: unknown): void {
    this.last = { reason: reasonOf(error), at: this.now() };
  }

  /** A commit was stored, by this process or by another. */
  clear(): void {
    this.last = undefined;
  }
}
