import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, JsMsg } from '@nats-io/jetstream';
import { reasonOf } from '@onduty/kernel';
import { Broker } from '@onduty/log';
import { systemClock } from '@onduty/runtime';
import { consumerOf, HINT_WAIT_MS, type Queue } from '@onduty/work';
import type { Logger } from 'pino';
import type { Leaving } from './attempts.js';

const PULL_MS = 10_000;
const RETRY_MS = 500;
/** For cancelled work to end and be reported. */
const PARTING_MS = 8000;

export interface QueueOptions {
  url: string;
  queue: Queue;
  pool: string;
  concurrency: number;
  drainMs: number;
  logger: Logger;
  take: (hint: unknown, leaving: Leaving, broker: Broker) => Promise<void>;
}

/** A worker's end of one of its pool's queues. It pulls a hint only when it has room to start it. */
export class QueueConsumer {
  private readonly draining = new AbortController();
  private readonly cancelling = new AbortController();
  private readonly abandoning = new AbortController();
  private readonly inHand = new Set<Promise<void>>();
  private pulling = Promise.resolve();
  private onRoom: () => void = () => undefined;
  private broker: Broker | undefined;
  private trouble: string | undefined = 'it has not reached NATS yet';

  constructor(private readonly options: QueueOptions) {
    setMaxListeners(0, this.cancelling.signal, this.abandoning.signal);
  }

  /** Why it cannot take work, or nothing. */
  lacks(): string | undefined {
    if (this.draining.signal.aborted) return 'it is shutting down';
    return this.broker?.connected === false ? 'NATS is out of reach' : this.trouble;
  }

  /** It does not wait for NATS, which may be away for any length of time. */
  start(): void {
    this.pulling = this.pull();
  }

  async close(): Promise<void> {
    this.draining.abort();
    this.onRoom();
    await this.pulling;
    await this.settle(this.options.drainMs);
    this.cancelling.abort();
    await this.settle(PARTING_MS);
    this.abandoning.abort();
    await this.broker?.close();
  }

  private async pull(): Promise<void> {
    const { url, queue, pool, concurrency, logger } = this.options;
    const { signal } = this.draining;
    let consumer: Consumer | undefined;
    while (!signal.aborted) {
      if (this.inHand.size >= concurrency) {
        await new Promise<void>((resolve) => (this.onRoom = resolve));
        continue;
      }
      try {
        this.broker ??= await Broker.connect(url, logger);
        consumer ??= await consumerOf(this.broker, pool, queue);
        if (this.trouble) logger.info('taking work');
        this.trouble = undefined;
        await this.pullOne(consumer, this.broker);
      } catch (error) {
        consumer = undefined;
        const reason = reasonOf(error);
        if (reason !== this.trouble) logger.warn({ reason }, "waiting for the pool's queue");
        this.trouble = reason;
        await systemClock.sleep(RETRY_MS, signal);
      }
    }
  }

  private async pullOne(consumer: Consumer, broker: Broker): Promise<void> {
    const { signal } = this.draining;
    const messages = await consumer.fetch({ max_messages: 1, expires: PULL_MS });
    const stop = () => messages.stop();
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    try {
      for await (const message of messages) {
        const handling = this.handle(message, broker).finally(() => {
          this.inHand.delete(handling);
          this.onRoom();
        });
        this.inHand.add(handling);
      }
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  /** A hint is removed whatever comes of it: if its attempt is still on offer, it comes again. */
  private async handle(message: JsMsg, broker: Broker): Promise<void> {
    const leaving = { cancelling: this.cancelling.signal, abandoning: this.abandoning.signal };
    const inProgress = setInterval(() => broker.connected && message.working(), HINT_WAIT_MS / 3);
    try {
      await this.options.take(message.json(), leaving, broker);
    } catch (error) {
      this.options.logger.error({ reason: reasonOf(error) }, 'a hint was dropped');
    } finally {
      clearInterval(inProgress);
      if (broker.connected) message.ack();
    }
  }

  private async settle(withinMs: number): Promise<void> {
    await Promise.race([Promise.all(this.inHand), sleep(withinMs, undefined, { ref: false })]);
  }
}
