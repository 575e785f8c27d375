import { addAbortListener, EventEmitter, once } from 'node:events';
import { reasonOf } from '@onduty/kernel';
import type { Logger } from 'pino';
import { commitsOf, type DecodedEntry, type Reading } from './commits.js';
import type { PlacedEvent } from './projection.js';

/** Under load this is far cheaper than a transaction a commit: most rows are written only once. */
const GATHER_MS = 250;
/** An empty batch comes after a quarter of the time that the shard has been quiet, within these. */
const IDLE_MS = { least: 1000, most: 5000 };
/** Bounds memory, and how long a batch keeps the event loop from the message path. */
const FULL_BATCH_CHARACTERS = 1_000_000;

/** The commits of a shard after `from`, up to and including `to`. */
export interface Batch {
  shard: number;
  from: number;
  to: number;
  commits: number;
  events: PlacedEvent[];
}

/** The log was replaced, or holds what this release must not read past. No retry can help. */
export class UnreadableLogError extends Error {
  constructor(cause: unknown) {
    super(reasonOf(cause), { cause });
  }
}

/** Reads a shard in batches. The next one gathers while the last is being written. */
export class Feed {
  private readonly closing = new AbortController();
  private readonly changes = new EventEmitter();
  private batch: Batch;
  private characters = 0;
  private takenAt = -Infinity;
  private quietSince = performance.now();
  private failure: UnreadableLogError | undefined;

  constructor(
    reading: Reading,
    private readonly logger: Logger,
  ) {
    this.batch = emptyBatch(reading.shard, reading.after);
    this.gather(reading).catch((error: unknown) => {
      this.failure = new UnreadableLogError(error);
    });
  }

  /** An empty batch means that the shard is quiet. Rejects on the signal. */
  async take(signal: AbortSignal): Promise<Batch> {
    if (this.batch.commits === 0) await this.waitFor('commit', this.idleMs, signal);
    const gatherMs = this.takenAt + GATHER_MS - performance.now();
    if (gatherMs > 0 && !this.isFull) await this.waitFor('full', gatherMs, signal);
    signal.throwIfAborted();
    if (this.failure) throw this.failure;

    const { batch } = this;
    this.batch = emptyBatch(batch.shard, batch.to);
    this.characters = 0;
    this.takenAt = performance.now();
    this.changes.emit('taken');
    return batch;
  }

  close(): void {
    this.closing.abort();
  }

  private get idleMs(): number {
    const quietMs = performance.now() - this.quietSince;
    return Math.min(Math.max(quietMs / 4, IDLE_MS.least), IDLE_MS.most);
  }

  private get isFull(): boolean {
    return this.characters >= FULL_BATCH_CHARACTERS;
  }

  private async gather(reading: Reading): Promise<void> {
    const { signal } = this.closing;
    for await (const decoded of commitsOf(reading, signal)) {
      this.add(decoded);
      this.changes.emit('commit');
      if (!this.isFull) continue;
      this.changes.emit('full');
      await once(this.changes, 'taken', { signal });
    }
  }

  private add({ entry, commit }: DecodedEntry): void {
    const { batch } = this;
    const { sequence, payload } = entry;
    const { events, unreadable } = commit;
    for (const fact of unreadable) {
      this.logger.error({ shard: batch.shard, sequence, ...fact }, 'cannot project a fact');
    }
    events.forEach((event, position) =>
      batch.events.push({ event, place: { sequence, position } }),
    );
    batch.to = sequence;
    batch.commits += 1;
    this.quietSince = performance.now();
    this.characters += payload.length;
  }

  /** Ends early on the signal. */
  private waitFor(change: 'commit' | 'full', limitMs: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(limit);
        abortListener[Symbol.dispose]();
        this.changes.off(change, end);
        resolve();
      };
      const limit = setTimeout(end, limitMs);
      const abortListener = addAbortListener(signal, end);
      this.changes.on(change, end);
    });
  }
}

function emptyBatch(shard: number, after: number): Batch {
  return { shard, from: after, to: after, commits: 0, events: [] };
}
