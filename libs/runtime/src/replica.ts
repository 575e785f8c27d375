import { addAbortListener, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { emptyShard } from '@onduty/employee';
import type { EmployeeState } from '@onduty/kernel';
import { everyShard, shardOf, type Log } from '@onduty/log';
import { untilAborted } from '@onduty/net';
import type { Logger } from 'pino';
import { ShardView } from './shard-view.js';
import type { Snapshots } from './snapshots.js';

/** What took the shard's owner may have taken a NATS server too, and a replay can take hours. */
const SNAPSHOT_TRIES_AT_A_TAKEOVER = 6;
const BETWEEN_TRIES_MS = 1000;

export interface ReplicaOptions {
  log: Log;
  snapshots: Snapshots;
  logger: Logger;
  /** The state can no longer be kept up, so the process must not go on. */
  onFatal: (error: unknown) => void;
}

/** A shard that is in memory, or on its way there. */
interface Slot {
  users: number;
  dropping: AbortController;
  loaded: Promise<ShardView>;
  /** Once it has caught up. */
  view?: ShardView;
}

/** The shards that a process has folded: all of them, or those that something in it is using. */
export class Replica {
  private readonly slots = new Map<number, Slot>();
  private readonly following = new Set<Promise<void>>();
  private lastSnapshot: Promise<unknown> = Promise.resolve();
  private lastWait: { sequence: number; ended: Promise<void> } | undefined;

  private isClosed = false;

  private constructor(
    private readonly options: ReplicaOptions,
    /** Whether it keeps every shard, used or not. */
    readonly isWhole: boolean,
  ) {}

  /** With every shard. Resolves once it has folded all that the log held when it was called. */
  static async open(options: ReplicaOptions): Promise<Replica> {
    const replica = new Replica(options, true);
    try {
      await Promise.all(everyShard(options.log).map((shard) => replica.slotOf(shard).loaded));
    } catch (error) {
      void replica.close();
      throw error;
    }
    return replica;
  }

  /** With no shard, until one is used. */
  static empty(options: ReplicaOptions): Replica {
    return new Replica(options, false);
  }

  /** Those in memory, in the order of their shards. */
  get views(): ShardView[] {
    return everyShard(this.options.log).flatMap((shard) => this.slots.get(shard)?.view ?? []);
  }

  /**
   * Keeps a shard in memory while the work runs, after loading it from its snapshot and the commits
   * since. The signal ends the wait for that, and not the work.
   */
  async using<Result>(
    shard: number,
    signal: AbortSignal,
    work: (view: ShardView) => Promise<Result>,
  ): Promise<Result> {
    const slot = this.slotOf(shard);
    const release = this.use(shard, slot);
    try {
      return await work(slot.view ?? (await untilAborted(slot.loaded, signal)));
    } finally {
      release();
    }
  }

  /** Keeps a shard in memory until the signal, and resolves once it is there. */
  async hold(shard: number, signal: AbortSignal): Promise<void> {
    const slot = this.slotOf(shard);
    addAbortListener(signal, this.use(shard, slot));
    await slot.loaded;
  }

  /** Keeps an employee's shard in memory from now on, and resolves once it is there. */
  keep(employee: string): Promise<void> {
    return this.hold(shardOf(employee, this.options.log.shards), new AbortController().signal);
  }

  /** Keeps a shard in memory until the result is called. Undefined if it is not there: it loads none. */
  pin(shard: number): (() => void) | undefined {
    const slot = this.slots.get(shard);
    return slot?.view && this.use(shard, slot);
  }

  view(shard: number): ShardView {
    const view = this.slots.get(shard)?.view;
    // Not an empty state, which would say that its employees do not exist.
    if (!view) throw new Error(`this replica does not hold shard ${shard}`);
    return view;
  }

  viewOf(employee: string): ShardView {
    return this.view(shardOf(employee, this.options.log.shards));
  }

  /** As far as this process has folded. */
  employee(id: string): EmployeeState | undefined {
    return this.viewOf(id).state.employees.get(id);
  }

  /** With everything that was committed before the call. */
  async latest(id: string, signal: AbortSignal): Promise<EmployeeState | undefined> {
    const view = this.viewOf(id);
    await this.reachHead(view, signal);
    return view.state.employees.get(id);
  }

  /** Folds all that was committed before the call, and resolves with the shard's last sequence. */
  async reachHead(view: ShardView, signal: AbortSignal): Promise<number> {
    const head = await this.options.log.lastSequence(view.shard);
    await view.reached(head, signal);
    return head;
  }

  /** As `reachHead`, for every shard. */
  catchUp(signal: AbortSignal): Promise<number[]> {
    return Promise.all(this.everyView().map((view) => this.reachHead(view, signal)));
  }

  /** Resolves when a commit on the employee's shard has been folded, or nothing here folds it. */
  async folded(id: string, sequence: number): Promise<void> {
    const slot = this.slots.get(shardOf(id, this.options.log.shards));
    if (!slot?.view || slot.view.state.sequence >= sequence) return;
    // Every message of a commit asks, one after another, and one wait serves them all.
    if (this.lastWait?.sequence !== sequence) {
      const ended = slot.view.reached(sequence, slot.dropping.signal).catch(() => undefined);
      this.lastWait = { sequence, ended };
    }
    await this.lastWait.ended;
  }

  employees(): EmployeeState[] {
    return this.everyView().flatMap((view) => [...view.state.employees.values()]);
  }

  /** The state stays as it is, and can still be read. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const { dropping } of this.slots.values()) dropping.abort();
    await Promise.allSettled(this.following);
  }

  private everyView(): ShardView[] {
    return everyShard(this.options.log).map((shard) => this.view(shard));
  }

  private slotOf(shard: number): Slot {
    const known = this.slots.get(shard);
    if (known) return known;
    if (this.isClosed) throw new Error('the replica is closed');

    const dropping = new AbortController();
    setMaxListeners(0, dropping.signal);
    const loaded = this.load(shard, dropping.signal).then((view) => (slot.view = view));
    const slot: Slot = { users: 0, dropping, loaded };
    loaded.catch(() => this.drop(shard, slot));
    this.slots.set(shard, slot);
    return slot;
  }

  private use(shard: number, slot: Slot): () => void {
    slot.users += 1;
    return () => {
      slot.users -= 1;
      if (slot.users === 0 && !this.isWhole) this.drop(shard, slot);
    };
  }

  private drop(shard: number, slot: Slot): void {
    slot.dropping.abort();
    if (this.slots.get(shard) === slot) this.slots.delete(shard);
  }

  private async load(shard: number, signal: AbortSignal): Promise<ShardView> {
    const { log, logger, onFatal } = this.options;
    const snapshot = await this.snapshotOf(shard, signal);
    signal.throwIfAborted();
    const view = new ShardView(shard, snapshot ?? emptyShard(), logger);
    const following = view.follow(log, signal);
    this.following.add(following);
    const forget = () => this.following.delete(following);
    following.then(forget, forget);

    // The faults of a whole replica's start are for its caller.
    if (!this.isWhole) following.catch(onFatal);
    await Promise.race([following, this.reachHead(view, signal)]);
    signal.throwIfAborted();
    if (this.isWhole) following.catch(onFatal);
    else logger.debug({ shard, eventsReplayed: view.eventsFolded }, 'loaded the shard');
    return view;
  }

  private async snapshotOf(shard: number, signal: AbortSignal) {
    const { snapshots, logger } = this.options;
    const inSlices = !this.isWhole;
    const read = () => (signal.aborted ? undefined : snapshots.load(shard, { inSlices }));
    for (let tries = 1; ; tries += 1) {
      // One at a time, so that the first shard is served soonest, and few are in memory twice.
      const reading = this.lastSnapshot.then(read);
      this.lastSnapshot = Promise.allSettled([reading]).then(() => undefined);
      try {
        return await reading;
      } catch (err) {
        if (this.isWhole || tries === SNAPSHOT_TRIES_AT_A_TAKEOVER) {
          logger.warn({ err, shard }, 'cannot load the snapshot; replaying instead');
          return undefined;
        }
        await sleep(BETWEEN_TRIES_MS, undefined, { signal });
      }
    }
  }
}
