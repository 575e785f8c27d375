import { hash } from 'node:crypto';
import type { Writer } from '@onduty/kernel';

/** One commit as it was appended. */
export interface Entry {
  sequence: number;
  /** The last token of its subject. */
  writer: string;
  payload: string;
}

export interface Log {
  /** Differs between a log and every copy of it. Sequences mean nothing without it. */
  readonly incarnation: string;
  readonly shards: number;
  /** A restore or an erasure made it, so it takes another log's place on purpose. */
  readonly isCopy?: boolean;

  /**
   * Resolves with the commit's sequence once it is on disk. With `expected`, it is stored only if
   * that is the sequence of the subject's last commit. After a rejection it may still be stored.
   */
  append(shard: number, writer: Writer, payload: string, expected?: number): Promise<number>;

  /** The sequence of a shard's newest commit, or 0. */
  lastSequence(shard: number): Promise<number>;

  /** Rejects if the server that answers for the log has lost its cluster, and may lack commits. */
  assertCurrent?(): Promise<void>;

  /** Every commit of a shard after a sequence, in order and through outages, until the signal. */
  read(shard: number, after: number, signal: AbortSignal): AsyncIterable<Entry>;
}

/** Part of the stored format: changing it would strand every employee's history. */
export function shardOf(employee: string, shards: number): number {
  if (shards === 1) return 0;
  return Number.parseInt(hash('sha256', employee).slice(0, 8), 16) % shards;
}

export function everyShard(log: Pick<Log, 'shards'>): number[] {
  return Array.from({ length: log.shards }, (_, shard) => shard);
}
