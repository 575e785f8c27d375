import { encodeCommit, headOf, type Encoded } from '@onduty/employee';
import type { Writer } from '@onduty/kernel';
import type { Log } from '@onduty/log';
import type { Logger } from 'pino';
import type { Clock } from './clock.js';
import type { ShardView } from './shard-view.js';

const RETRY_DELAY_MS = 100;

/**
 * The right to write one subject. Every append expects the subject's last sequence, so of two
 * replicas that both believe they own it, only one gets through, whatever the leases say.
 */
export class Fence {
  private epoch = 0;

  constructor(
    private readonly log: Log,
    private readonly view: ShardView,
    private readonly writer: Writer,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {}

  /** Commits a higher epoch, which shuts out every earlier owner. Rejects on the signal. */
  async claim(signal: AbortSignal): Promise<void> {
    do this.epoch = this.head().epoch + 1;
    while (!(await this.append([], signal)));
  }

  get deposed(): boolean {
    return this.head().epoch !== this.epoch;
  }

  /** True once the commit is stored and folded, false if another owner has taken over. */
  async commit(parts: Encoded[], signal: AbortSignal): Promise<boolean> {
    return !this.deposed && (await this.append(parts, signal));
  }

  /**
   * A failed append may have been stored, and a retry of a stored one fails. So the answer is
   * never taken from the broker: it is whichever commit turns up next on the subject.
   */
  private async append(parts: Encoded[], signal: AbortSignal): Promise<boolean> {
    const commitId = this.clock.newId();
    const payload = encodeCommit(commitId, this.epoch, parts);
    const expected = this.head().sequence;

    for (let tries = 0; this.head().sequence === expected; tries += 1) {
      signal.throwIfAborted();
      try {
        const sequence = await this.log.append(this.view.shard, this.writer, payload, expected);
        await this.view.reached(sequence, signal);
      } catch (error) {
        signal.throwIfAborted();
        // Once, and then every few seconds: a full disk must not pass in silence.
        if (tries % 50 === 0) this.logger.warn({ err: error }, 'cannot commit; trying again');
        await this.clock.sleep(RETRY_DELAY_MS);
      }
    }
    return this.head().commitId === commitId;
  }

  private head() {
    return headOf(this.view.state, this.writer);
  }
}
