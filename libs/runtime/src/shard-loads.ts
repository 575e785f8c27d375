import type { Logger } from 'pino';

/** Resolves once the shard could be served at once, and keeps it so until the signal. */
export type LoadShard = (shard: number, signal: AbortSignal) => Promise<void>;

/** The shards that a keeper has in memory, or on their way there. */
export class ShardLoads {
  private readonly loads = new Map<number, { dropping: AbortController; isDone: boolean }>();

  constructor(
    private readonly load: LoadShard,
    private readonly logger: Logger,
  ) {}

  get shards(): number[] {
    return [...this.loads.keys()];
  }

  isDone(shard: number): boolean {
    return this.loads.get(shard)?.isDone ?? false;
  }

  /** Drops all others. One that fails to load is tried again at the next call. */
  keepOnly(shards: number[]): void {
    for (const [shard, { dropping }] of this.loads) {
      if (shards.includes(shard)) continue;
      this.loads.delete(shard);
      dropping.abort();
    }
    for (const shard of shards) if (!this.loads.has(shard)) void this.start(shard);
  }

  private async start(shard: number): Promise<void> {
    const entry = { dropping: new AbortController(), isDone: false };
    this.loads.set(shard, entry);
    try {
      await this.load(shard, entry.dropping.signal);
      entry.isDone = true;
    } catch (err) {
      if (entry.dropping.signal.aborted) return;
      this.logger.warn({ err, shard }, 'cannot load the shard');
      this.loads.delete(shard);
    }
  }
}
