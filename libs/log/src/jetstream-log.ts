import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import type { Logger } from 'pino';
import type { Broker } from './broker.js';
import type { Log } from './log.js';
import { ensureStream, identifyStream, STREAM, subjectOf, type StreamShape } from './stream.js';
import { tail } from './tail.js';

const REQUEST_TIMEOUT_MS = 3000;
const REREAD_DELAY_MS = 200;

export class LogReplacedError extends Error {
  constructor() {
    super('The log in NATS is no longer the one that this process was following. Restart it.');
  }
}

export async function openLog(broker: Broker, shape: StreamShape, logger: Logger): Promise<Log> {
  const manager = await jetstreamManager(broker.connection, { timeout: REQUEST_TIMEOUT_MS });
  const client = manager.jetstream();
  const { incarnation, shards } = await ensureStream(manager, shape);

  return {
    incarnation,
    shards,

    async append(shard, writer, payload, expected) {
      broker.assertConnected();
      const options = expected === undefined ? {} : { expect: { lastSubjectSequence: expected } };
      const { seq } = await client.publish(subjectOf(shard, writer), payload, options);
      return seq;
    },

    async lastSequence(shard) {
      broker.assertConnected();
      const last = await manager.streams.getMessage(STREAM, {
        last_by_subj: subjectOf(shard, '*'),
      });
      return last?.seq ?? 0;
    },

    async *read(shard, after, signal) {
      let position = after;
      for (;;) {
        try {
          await broker.whenConnected(signal);
          const found = await identifyStream(manager);
          if (found?.incarnation !== incarnation) throw new LogReplacedError();
          for await (const entry of tail(broker, manager, shard, position, signal)) {
            position = entry.sequence;
            yield entry;
          }
        } catch (error) {
          if (error instanceof LogReplacedError) throw error;
          if (!signal.aborted) logger.warn({ err: error, shard }, 'cannot read the log');
        }
        if (signal.aborted || broker.connection.isClosed()) return;
        await sleep(REREAD_DELAY_MS);
      }
    },
  };
}
