import { addAbortListener } from 'node:events';
import type { Entry, Log } from './log.js';

/** NATS's default limit on one message. */
const MAX_PAYLOAD_BYTES = 1024 * 1024;

/** A log in an array, for simulations. It passes the same contract tests as the one in JetStream. */
export function memoryLog(shards: number, incarnation: string): Log {
  const stream: { shard: number; entry: Entry }[] = [];
  /** The last sequence of each subject. */
  const heads = new Map<string, number>();
  const readers = new Set<() => void>();

  return {
    incarnation,
    shards,

    append(shard, writer, payload, expected) {
      const subject = `${shard}.${writer}`;
      const head = heads.get(subject) ?? 0;
      if (expected !== undefined && expected !== head)
        return Promise.reject(new Error(`wrong last sequence: ${head}`));
      if (Buffer.byteLength(payload) > MAX_PAYLOAD_BYTES)
        return Promise.reject(new Error('the payload is too large'));

      const sequence = stream.length + 1;
      stream.push({ shard, entry: { sequence, writer, payload } });
      heads.set(subject, sequence);
      for (const wake of readers) wake();
      return Promise.resolve(sequence);
    },

    lastSequence: (shard) =>
      Promise.resolve(stream.findLastIndex((stored) => stored.shard === shard) + 1),

    async *read(shard, after, signal) {
      let resume: () => void = () => undefined;
      const wake = () => resume();
      const abortListener = addAbortListener(signal, wake);
      readers.add(wake);
      try {
        let position = after;
        while (!signal.aborted) {
          const next = stream[position];
          if (!next) {
            await new Promise<void>((resolve) => (resume = resolve));
            continue;
          }
          position += 1;
          if (next.shard === shard) yield next.entry;
        }
      } finally {
        readers.delete(wake);
        abortListener[Symbol.dispose]();
      }
    },
  };
}
