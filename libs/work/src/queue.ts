import { createHash } from 'node:crypto';
import {
  AckPolicy,
  DiscardPolicy,
  jetstream,
  JetStreamApiCodes,
  jetstreamManager,
  RetentionPolicy,
  StorageType,
  type Consumer,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { hasCode, type Broker } from '@onduty/log';
import type { Hint } from './protocol.js';
import type { ReadHint } from './read-protocol.js';
import { hintSubject, QUEUES, READS, TASKS, type Queue } from './subjects.js';

/** A hint whose worker has been silent for this long goes to another. */
export const HINT_WAIT_MS = 10_000;

/** The server's code for a message that the stream's limits keep out. */
const NOT_STORED = 10077;

/** The services' end of the queues. They hold nothing that cannot be made again. */
export class WorkQueue {
  constructor(
    readonly broker: Broker,
    private readonly replicas: number,
  ) {}

  /** Makes the streams and the pool's consumers, if they are missing. */
  async provide(pool: string): Promise<void> {
    for (const queue of QUEUES) await this.provideIn(queue, pool);
  }

  publish(pool: string, { employee, taskId, attempt }: Hint): Promise<void> {
    return this.add(TASKS, pool, { employee, taskId, attempt });
  }

  publishRead(pool: string, hint: ReadHint): Promise<void> {
    return this.add(READS, pool, hint);
  }

  private async provideIn(queue: Queue, pool: string): Promise<void> {
    this.broker.assertConnected();
    const { streams, consumers } = await jetstreamManager(this.broker.connection, {
      checkAPI: false,
    });
    try {
      await consumers.info(queue.stream, pool);
      return;
    } catch (error) {
      if (hasCode(error, JetStreamApiCodes.StreamNotFound)) await streams.add(this.configOf(queue));
      else if (!hasCode(error, JetStreamApiCodes.ConsumerNotFound)) throw error;
    }
    await consumers.add(queue.stream, {
      durable_name: pool,
      filter_subject: hintSubject(queue, pool, '*'),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(HINT_WAIT_MS),
      max_ack_pending: -1,
    });
  }

  /** Each hint has a subject that holds one message, so a hint that is there stays as it is. */
  private async add(queue: Queue, pool: string, hint: Hint | ReadHint): Promise<void> {
    this.broker.assertConnected();
    const payload = JSON.stringify(hint);
    const key = createHash('sha256').update(payload).digest('base64url');
    try {
      await jetstream(this.broker.connection).publish(hintSubject(queue, pool, key), payload);
    } catch (error) {
      if (!hasCode(error, NOT_STORED)) throw error;
    }
  }

  private configOf(queue: Queue) {
    return {
      name: queue.stream,
      subjects: [hintSubject(queue, '*', '*')],
      retention: RetentionPolicy.Workqueue,
      storage: StorageType.File,
      num_replicas: this.replicas,
      max_age: nanos(queue.hintLifeMs),
      max_msgs_per_subject: 1,
      discard: DiscardPolicy.New,
      discard_new_per_subject: true,
    };
  }
}

/** A worker's end of a queue. Rejects until the coordinator has provided for the pool. */
export function consumerOf(broker: Broker, pool: string, { stream } = TASKS): Promise<Consumer> {
  broker.assertConnected();
  return jetstream(broker.connection).consumers.get(stream, pool);
}
