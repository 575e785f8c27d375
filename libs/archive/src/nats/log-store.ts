import {
  jetstreamManager,
  type JetStreamManager,
  type StoredMsg,
  type StreamUpdateConfig,
} from '@nats-io/jetstream';
import {
  blobNames,
  blobStore,
  BODIES_BUCKET,
  COPY_STREAM,
  identityOf,
  leaseStore,
  STREAM,
  streamInfo,
  UnfinishedCopyError,
  unpack,
  WAYS_ON,
  type Broker,
  type Identity,
} from '@onduty/log';
import { BadInputError } from '../bad-input.js';
import type { Item, ItemSource } from '../items.js';
import { CopyLease } from './copy-lease.js';

const REQUEST_TIMEOUT_MS = 20_000;
const OBJECT_TIMEOUT_MS = 60_000;
/** How many messages of up to 1 MB are on their way at once. */
export const IN_FLIGHT = 32;

export interface StoredLog extends Identity {
  replicas: number;
  lastSequence: number;
  madeAt: number;
}

/** The log and its objects as a whole, where a service sees only its shards. */
export class LogStore {
  private lease: CopyLease | undefined;

  private constructor(
    readonly broker: Broker,
    readonly manager: JetStreamManager,
    /** Stops a copy at its next item. */
    readonly signal: AbortSignal,
  ) {}

  static async open(
    broker: Broker,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<LogStore> {
    const manager = await jetstreamManager(broker.connection, { timeout: REQUEST_TIMEOUT_MS });
    return new LogStore(broker, manager, signal);
  }

  /** For whatever replaces the log. */
  async exclusively<Result>(replicas: number, work: () => Promise<Result>): Promise<Result> {
    const lease = await CopyLease.take(await leaseStore(this.broker, replicas));
    this.lease = lease;
    try {
      return await work();
    } finally {
      this.lease = undefined;
      await lease.release();
    }
  }

  async log(): Promise<StoredLog | undefined> {
    const info = await streamInfo(this.manager, STREAM);
    if (!info) return undefined;
    return {
      ...identityOf(info),
      replicas: info.config.num_replicas,
      lastSequence: info.state.last_seq,
      madeAt: Date.parse(info.created),
    };
  }

  /** An erasure is at work, or was cut off. */
  async isBeingRewritten(): Promise<boolean> {
    const isClosed = (await this.log())?.unfinished === 'closed';
    return isClosed || (await streamInfo(this.manager, COPY_STREAM)) !== undefined;
  }

  async finishedLog(): Promise<StoredLog> {
    const log = await this.existingLog();
    if (log.unfinished) throw new UnfinishedCopyError(log.unfinished);
    return log;
  }

  /** The log up to its present end. An object is stored before its event, so none is missed. */
  async contents(): Promise<ItemSource> {
    const log = await this.existingLog();
    const names = await withTimeout(blobNames(this.broker, BODIES_BUCKET));
    return () => this.items(log, names);
  }

  /** Reads by request: a consumer would wait out a lost server, and would pass for a service. */
  async *messages(stream: string, last: number): AsyncGenerator<StoredMsg> {
    for (let first = 1; first <= last; first += IN_FLIGHT) {
      this.signal.throwIfAborted();
      const requests = Array.from({ length: Math.min(IN_FLIGHT, last - first + 1) }, (_, offset) =>
        this.manager.streams.getMessage(stream, { seq: first + offset }),
      );
      yield* (await Promise.all(requests)).filter((message) => message !== null);
    }
  }

  /** A replica that holds a shard has a pull waiting on the log. */
  async assertNobodyReads(): Promise<void> {
    for await (const consumer of this.manager.consumers.list(STREAM)) {
      if (consumer.num_waiting === 0) continue;
      throw new Error(
        'Onduty is running on this log. Stop every service, and the watchdog, first.',
      );
    }
  }

  /** A `closed` log listens on none of its subjects, so nothing more is acknowledged. */
  async mark(unfinished: 'closed' | undefined): Promise<void> {
    const { incarnation, shards, isCopy } = await this.existingLog();
    await this.update(STREAM, {
      subjects: unfinished ? ['onduty.closed'] : subjectsOf(shards),
      metadata: {
        incarnation,
        shards: String(shards),
        ...(!isCopy && { original: 'true' }),
        ...(unfinished && { unfinished }),
      },
    });
  }

  async update(stream: string, change: Partial<StreamUpdateConfig>): Promise<void> {
    await this.lease?.confirm();
    await this.manager.streams.update(stream, change);
  }

  async drop(stream: string): Promise<void> {
    await this.lease?.confirm();
    if (await streamInfo(this.manager, stream)) await this.manager.streams.delete(stream);
  }

  async existingLog(): Promise<StoredLog> {
    const log = await this.log();
    if (log) return log;
    throw new BadInputError(
      `There is no log here. Check ONDUTY_DATA_DIR or ONDUTY_NATS_URL. ${WAYS_ON}`,
    );
  }

  private async *items(log: StoredLog, names: string[]): AsyncGenerator<Item> {
    const bodies = blobStore(this.broker, BODIES_BUCKET, log.replicas);
    for (const name of names) {
      this.signal.throwIfAborted();
      const bytes = await withTimeout(bodies.get(name));
      if (!bytes) throw new Error(`The object ${name} vanished while it was being copied.`);
      yield { kind: 'object', name, bytes };
    }
    for await (const message of this.messages(STREAM, log.lastSequence)) {
      const writer = message.subject.slice(message.subject.lastIndexOf('.') + 1);
      yield { kind: 'commit', writer, payload: unpack(message.data) };
    }
    if ((await this.log())?.incarnation !== log.incarnation) {
      throw new Error('The log was replaced while it was being copied.');
    }
  }
}

/** Each shard's by name, which leaves room beside them for the subject of a staged copy. */
export function subjectsOf(shards: number): string[] {
  return Array.from({ length: shards }, (_, shard) => `onduty.log.${shard}.*`);
}

/** The object store's client waits for ever on a server that is gone. */
function withTimeout<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('The object store does not answer.'));
    const limit = setTimeout(giveUp, OBJECT_TIMEOUT_MS);
    void work.then(resolve, reject).finally(() => clearTimeout(limit));
  });
}
