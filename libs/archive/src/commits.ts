import { randomUUID } from 'node:crypto';
import { decodeCommit, encodeCommit, MAX_COMMIT_BYTES, parseEvent } from '@onduty/employee';
import type { LogEvent } from '@onduty/kernel';
import { shardOf } from '@onduty/log';
import type { CommitItem } from './items.js';

/** An erased commit may be a little longer than it was, and NATS's default limit has that room. */
const MAX_COPIED_BYTES = MAX_COMMIT_BYTES + 40_000;

/** An event as it was written, with whatever this release cannot read in it. */
export interface StoredEvent {
  id?: string;
  employee: string;
  type: string;
  data?: unknown;
  excerpts?: unknown;
}

/** Throws wherever a service would have to stop: at a newer format, or at facts that are nobody's. */
export function eventsIn({ payload, writer }: CommitItem): StoredEvent[] {
  // Rubbish from ingress, which no fold takes in, comes back without an id.
  const { id, events } = decodeCommit(payload, writer);
  if (id === '' && events.length === 0) return [];
  return (JSON.parse(payload) as { events: StoredEvent[] }).events;
}

export function readable(event: StoredEvent): LogEvent | undefined {
  try {
    return parseEvent(event);
  } catch {
    return undefined;
  }
}

/** A copy has had no owner, so epochs start again: those of shards that merge would not even rise. */
export function commitOf(writer: string, events: StoredEvent[], epoch = 0): CommitItem {
  const json = events.map((event) => JSON.stringify(event));
  const bytes = json.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0);
  if (bytes > MAX_COPIED_BYTES) throw new Error(`a commit of ${bytes} bytes is too large to copy`);
  return { kind: 'commit', writer, payload: encodeCommit(randomUUID(), epoch, [{ json, bytes }]) };
}

/** Several, if a change has made them too large for one. A copy is stored whole or not at all. */
export function* commitsOf(writer: string, events: StoredEvent[]): Generator<CommitItem> {
  let [first, bytes] = [0, 0];
  for (const [index, event] of events.entries()) {
    const size = Buffer.byteLength(JSON.stringify(event)) + 1;
    if (bytes + size > MAX_COPIED_BYTES && index > first) {
      yield commitOf(writer, events.slice(first, index));
      [first, bytes] = [index, 0];
    }
    bytes += size;
  }
  if (events.length > 0) yield commitOf(writer, events.slice(first));
}

/** Splits a commit by the shards of another log. Each employee's part of it stays whole. */
export function reshard(commit: CommitItem, shards: number): [shard: number, CommitItem][] {
  const parts = new Map<number, StoredEvent[]>();
  for (const event of eventsIn(commit)) {
    const shard = shardOf(event.employee, shards);
    const part = parts.get(shard) ?? [];
    part.push(event);
    parts.set(shard, part);
  }
  return [...parts].map(([shard, events]) => [shard, commitOf(commit.writer, events)]);
}

/** Ends each shard of a copy. No model or source will answer, and a new epoch tells the fold so. */
export function changeOfOwners(): CommitItem[] {
  return ['loop', 'routines'].map((writer) => commitOf(writer, [], 1));
}
