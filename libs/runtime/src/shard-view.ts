import { EventEmitter, once } from 'node:events';
import {
  decodeCommit,
  foldCommit,
  mayChange,
  type Commit,
  type ShardState,
} from '@onduty/employee';
import type { EmployeeState, LogEvent } from '@onduty/kernel';
import type { Entry, Log } from '@onduty/log';
import type { Logger } from 'pino';

/** A shard's state, kept up with the log. Every service in a process reads the same one. */
export class ShardView {
  private readonly folds = new EventEmitter().setMaxListeners(0);
  /** Events folded since the view was opened. */
  eventsFolded = 0;
  /** Snapshots have no halted employee, so the fold has seen each of them halt. */
  readonly halted = new Set<string>();

  constructor(
    readonly shard: number,
    readonly state: ShardState,
    private readonly logger: Logger,
  ) {}

  /** Runs until the signal. Rejects when the log holds what this release must not read past. */
  async follow(log: Log, signal: AbortSignal): Promise<void> {
    for await (const entry of log.read(this.shard, this.state.sequence, signal)) this.fold(entry);
  }

  /** Returns a function that ends the subscription. */
  onFold(listener: (changed: Set<EmployeeState>, events: LogEvent[]) => void): () => void {
    this.folds.on('fold', listener);
    return () => this.folds.off('fold', listener);
  }

  /** As `onFold`, but just before, with every employee that the commit may change. */
  beforeFold(listener: (changing: Iterable<EmployeeState>) => void): () => void {
    return this.onCommit((entry, commit) => listener(mayChange(this.state, entry, commit)));
  }

  /** Each commit just before it is folded. The state shares its objects, so they must not be changed. */
  onCommit(listener: (entry: Entry, commit: Commit) => void): () => void {
    this.folds.on('commit', listener);
    return () => this.folds.off('commit', listener);
  }

  /** Rejects on the signal. */
  async until(holds: (state: ShardState) => boolean, signal: AbortSignal): Promise<void> {
    while (!holds(this.state)) await once(this.folds, 'fold', { signal });
  }

  reached(sequence: number, signal: AbortSignal): Promise<void> {
    return this.until((state) => state.sequence >= sequence, signal);
  }

  private fold(entry: Entry): void {
    const commit = decodeCommit(entry.payload, entry.writer);
    this.folds.emit('commit', entry, commit);
    const changed = foldCommit(this.state, entry, commit);
    this.eventsFolded += commit.events.length;

    const where = { shard: this.shard, sequence: entry.sequence };
    for (const reason of commit.ignored) {
      this.logger.error({ ...where, reason }, 'ignored part of a commit');
    }
    for (const { id, halted } of changed) {
      if (!halted) continue;
      this.halted.add(id);
      this.logger.error({ ...where, employee: id, reason: halted }, 'employee halted');
    }
    this.folds.emit('fold', changed, commit.events);
  }
}
