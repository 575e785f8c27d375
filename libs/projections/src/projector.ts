import { setTimeout as sleep } from 'node:timers/promises';
import { LostLogError, ShortenedLogError, type Log } from '@onduty/log';
import type { Logger } from 'pino';
import { prepareTables, readCheckpoints, unlessMissing } from './checkpoints.js';
import type { LocalFold } from './commits.js';
import { Database } from './database.js';
import { Feed, UnreadableLogError } from './feed.js';
import { causeOfFailure, within } from './timeout.js';
import { writeBatch } from './write-batch.js';

const RETRY_MS = 500;
const TIMEOUT_MS = 10_000;

export interface ProjectorOptions {
  databaseUrl: string;
  log: Log;
  logger: Logger;
  /** By shard, in a process that also folds the log. */
  neighbours?: LocalFold[];
}

/** Keeps the live tables in step with the log. Any number of them may follow the same shard. */
export class Projector {
  /** How far each shard that it follows is known to have come. */
  readonly checkpoints = new Map<number, number>();
  private readonly faults = new Map<number, string>();
  /** The shards for which something has been written or checked since they were taken up. */
  private readonly served = new Set<number>();
  private readonly database: Database;
  private prepared: Promise<void> | undefined;

  constructor(private readonly options: ProjectorOptions) {
    this.database = new Database(options.databaseUrl);
  }

  /** Why some shard is not being projected. */
  get fault(): string | undefined {
    return this.faults.values().next().value;
  }

  /** Runs until the signal, through any outage. Rejects only if the log is unreadable or lost. */
  async follow(shard: number, signal: AbortSignal): Promise<void> {
    const stopped = () => signal.aborted;
    this.checkpoints.set(shard, 0);
    try {
      while (!stopped()) {
        try {
          await this.followFromCheckpoint(shard, signal);
        } catch (error) {
          if (error instanceof UnreadableLogError) throw error.cause;
          if (error instanceof LostLogError && !(error instanceof ShortenedLogError)) throw error;
          if (stopped()) return;
          this.prepared = undefined;
          this.failed(shard, causeOfFailure(error));
          await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
        }
      }
    } finally {
      this.checkpoints.delete(shard);
      this.faults.delete(shard);
      this.served.delete(shard);
    }
  }

  close(): void {
    this.database.close();
  }

  /** Returns when the checkpoint turns out to be elsewhere: after a rival, a rebuild or a loss. */
  private async followFromCheckpoint(shard: number, signal: AbortSignal): Promise<void> {
    const { log, logger, neighbours } = this.options;
    const withTimeout = <Result>(work: Promise<Result>) => within(TIMEOUT_MS, work, signal);

    this.prepared ??= prepareTables(this.database, log);
    await withTimeout(this.prepared);
    const checkpoint = await withTimeout(this.readCheckpoint(shard));
    if (checkpoint === undefined) throw new Error('the tables are gone, or hold another log');
    this.checkpoints.set(shard, checkpoint);

    const neighbour = neighbours?.[shard];
    const feed = new Feed({ log, shard, after: checkpoint, neighbour }, logger);
    try {
      for (;;) {
        const batch = await feed.take(signal);
        const inStep =
          batch.commits > 0
            ? await withTimeout(writeBatch(this.database, log, batch))
            : (await withTimeout(this.readCheckpoint(shard))) === batch.to;
        if (!inStep) return;
        this.checkpoints.set(shard, batch.to);
        this.succeeded(shard);
      }
    } finally {
      feed.close();
    }
  }

  private async readCheckpoint(shard: number): Promise<number | undefined> {
    const checkpoints = await this.database
      .transaction((manager) => readCheckpoints(manager, this.options.log))
      .catch(unlessMissing);
    return checkpoints?.get(shard);
  }

  private failed(shard: number, reason: string): void {
    if (this.faults.size === 0) {
      this.options.logger.warn({ reason }, 'cannot project into Postgres; trying until it works');
    }
    this.faults.set(shard, reason);
  }

  private succeeded(shard: number): void {
    if (!this.served.has(shard)) this.options.logger.info({ shard }, 'serving the shard');
    this.served.add(shard);
    if (this.faults.delete(shard) && this.faults.size === 0) {
      this.options.logger.info('projecting into Postgres again');
    }
  }
}
