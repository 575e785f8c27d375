import { createHash } from 'node:crypto';
import {
  AckPolicy,
  DiscardPolicy,
  jetstream,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  RetentionPolicy,
  StorageType,
  type Consumer,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import type { Broker } from '@onduty/log';
import type { Hint } from './protocol.js';
import { hintSubject, QUEUE_STREAM } from './subjects.js';

/** A hint whose worker has been silent for this long goes to another. */
export const HINT_WAIT_MS = 10_000;
/** Clears out the hints of a pool that nobody serves. Those still on offer are published again. */
const HINT_LIFE_MS = 24 * 3_600_000;

/** The server's code for a message that the stream's limits keep out. */
const NOT_STORED = 10077;

/** The coordinator's end of the queue. It holds nothing that cannot be made again from state. */
export class WorkQueue {
  constructor(
    private readonly broker: Broker,
    private readonly replicas: number,
  ) {}

  /** Makes the stream and the pool's consumer, if they are missing. */
  async provide(pool: string): Promise<void> {
    this.broker.assertConnected();
    const { streams, consumers } = await jetstreamManager(this.broker.connection, {
      checkAPI: false,
    });
    try {
      await consumers.info(QUEUE_STREAM, pool);
      return;
    } catch (error) {
      if (hasCode(error, JetStreamApiCodes.StreamNotFound)) await streams.add(this.streamConfig());
      else if (!hasCode(error, JetStreamApiCodes.ConsumerNotFound)) throw error;
    }
    await consumers.add(QUEUE_STREAM, {
      durable_name: pool,
      filter_subject: hintSubject(pool, '*'),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(HINT_WAIT_MS),
      max_ack_pending: -1,
    });
  }

  /** Each attempt has a subject that holds one message, so a hint that is there stays as it is. */
  async publish(pool: string, { employee, taskId, attempt }: Hint): Promise<void> {
    this.broker.assertConnected();
    const payload = JSON.stringify({ employee, taskId, attempt });
    const key = createHash('sha256').update(payload).digest('base64url');
    try {
      await jetstream(this.broker.connection).publish(hintSubject(pool, key), payload);
    } catch (error) {
      if (!hasCode(error, NOT_STORED)) throw error;
    }
  }

  private streamConfig() {
    return {
      name: QUEUE_STREAM,
      subjects: [hintSubject('*', '*')],
      retention: RetentionPolicy.Workqueue,
      storage: StorageType.File,
      num_replicas: this.replicas,
      max_age: nanos(HINT_LIFE_MS),
      max_msgs_per_subject: 1,
      discard: DiscardPolicy.New,
      discard_new_per_subject: true,
    };
  }
}

/** A worker's end of the queue. Rejects until the coordinator has provided for the pool. */
export function consumerOf(broker: Broker, pool: string): Promise<Consumer> {
  broker.assertConnected();
  return jetstream(broker.connection).consumers.get(QUEUE_STREAM, pool);
}

function hasCode(error: unknown, code: number): boolean {
  return error instanceof JetStreamApiError && error.code === code;
}
