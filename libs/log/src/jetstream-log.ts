import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { reasonOf } from '@onduty/kernel';
import type { Logger } from 'pino';
import type { Broker } from './broker.js';
import { isConflict } from './conflict.js';
import type { Log } from './log.js';
import { pack } from './packing/pack.js';
import { hasQuorum } from './quorum.js';
import {
  ensureStream,
  findStream,
  identifyStream,
  STREAM,
  subjectOf,
  type Identity,
  type StreamShape,
} from './stream.js';
import { lastSequenceOf, tail } from './tail.js';
import { NotReadyError } from './waiting.js';
import { WriteFault } from './write-fault.js';

const REQUEST_TIMEOUT_MS = 3000;
const REREAD_DELAY_MS = 200;

export class LogReplacedError extends Error {
  constructor() {
    super('The log in NATS is no longer the one that this process was following. Restart it.');
  }
}

export interface JetStreamLog extends Log {
  /** Why a recent append failed, if no commit has been seen since. */
  writeFault(): string | undefined;
}

/** Makes it if it is not there, so the caller must know that none was lost. */
export async function openLog(
  broker: Broker,
  shape: StreamShape,
  logger: Logger,
): Promise<JetStreamLog> {
  const manager = await jetstreamManager(broker.connection, { timeout: REQUEST_TIMEOUT_MS });
  return logOn(broker, manager, await ensureStream(manager, shape), logger);
}

/** Undefined when there is none. */
export async function findLog(broker: Broker, logger: Logger): Promise<JetStreamLog | undefined> {
  const manager = await jetstreamManager(broker.connection, { timeout: REQUEST_TIMEOUT_MS });
  const identity = await findStream(manager);
  return identity && logOn(broker, manager, identity, logger);
}

function logOn(
  broker: Broker,
  manager: JetStreamManager,
  { incarnation, shards, isCopy }: Identity,
  logger: Logger,
): JetStreamLog {
  const client = manager.jetstream();
  const fault = new WriteFault();
  const diskAlarm = broker.diskAlarm();

  return {
    incarnation,
    isCopy,
    shards,
    writeFault: () => fault.reason,

    async append(shard, writer, payload, expected) {
      broker.assertConnected();
      diskAlarm.assertRoom();
      const options = expected === undefined ? {} : { expect: { lastSubjectSequence: expected } };
      const stored = pack(payload, writer);
      try {
        const { seq } = await client.publish(subjectOf(shard, writer), stored, options);
        fault.clear();
        return seq;
      } catch (error) {
        if (!isConflict(error)) fault.failed(error);
        throw error;
      }
    },

    async lastSequence(shard) {
      broker.assertConnected();
      return lastSequenceOf(manager, shard);
    },

    async assertCurrent() {
      if (hasQuorum(await manager.streams.info(STREAM))) return;
      throw new NotReadyError('The server that leads the log has lost its cluster');
    },

    async *read(shard, after, signal) {
      let position = after;
      let complaint: string | undefined;
      for (;;) {
        try {
          await broker.whenConnected(signal);
          const found = await identifyStream(manager);
          if (found?.incarnation !== incarnation) throw new LogReplacedError();
          for await (const entry of tail(broker, manager, shard, position, signal)) {
            position = entry.sequence;
            complaint = undefined;
            fault.clear();
            yield entry;
          }
        } catch (error) {
          if (error instanceof LogReplacedError) throw error;
          const reason = reasonOf(error);
          if (!signal.aborted && reason !== complaint)
            logger.warn({ reason, shard }, 'cannot read the log');
          complaint = reason;
        }
        if (signal.aborted || broker.connection.isClosed()) return;
        await sleep(REREAD_DELAY_MS);
      }
    },
  };
}
