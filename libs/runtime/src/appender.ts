import { encodeCommit, encodeEvents, type Encoded } from '@onduty/employee';
import type { LogEvent } from '@onduty/kernel';
import { shardOf, type Log } from '@onduty/log';
import { takeBatch } from './batch.js';
import { systemClock, type Clock } from './clock.js';
import type { Journal } from './journal.js';

interface Waiting {
  event: LogEvent;
  encoded: Encoded;
  resolve: (sequence: number) => void;
  reject: (error: unknown) => void;
}

/** Group commit for the writers that have no owner: what comes during one append joins the next. */
export class Appender {
  /** A shard has a queue for as long as it has an append in flight. */
  private readonly queues = new Map<number, Waiting[]>();

  constructor(
    private readonly log: Log,
    private readonly writer: 'ingress' | 'api' | 'workers' | 'watchdog',
    private readonly journal: Journal,
    private readonly clock: Clock = systemClock,
  ) {}

  /** Resolves with a sequence once the event is on disk. After a rejection it may or may not be. */
  append(event: LogEvent): Promise<number> {
    return new Promise((resolve, reject) => {
      const waiting = { event, encoded: encodeEvents([event], this.writer), resolve, reject };
      const shard = shardOf(event.employee, this.log.shards);
      const queue = this.queues.get(shard);
      if (queue) queue.push(waiting);
      else void this.drain(shard, [waiting]);
    });
  }

  private async drain(shard: number, queue: Waiting[]): Promise<void> {
    this.queues.set(shard, queue);
    while (queue.length > 0) {
      await this.clock.afterPendingIo();
      const batch = takeBatch(queue);
      const parts = batch.map(({ encoded }) => encoded);
      try {
        const committed = this.journal.startCommit(this.writer);
        const payload = encodeCommit(this.clock.newId(), 0, parts);
        const sequence = await this.log.append(shard, this.writer, payload);
        committed(batch.map(({ event }) => [event]));
        for (const { resolve } of batch) resolve(sequence);
      } catch (error) {
        // Those behind would only wait out the same fault in their turn.
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(error);
      }
    }
    this.queues.delete(shard);
  }
}
