import { setMaxListeners } from 'node:events';
import { emptyShard } from '@onduty/employee';
import type { EmployeeState } from '@onduty/kernel';
import { everyShard, shardOf, type Log } from '@onduty/log';
import type { Logger } from 'pino';
import { ShardView } from './shard-view.js';
import type { Snapshots } from './snapshots.js';

export interface ReplicaOptions {
  log: Log;
  snapshots: Snapshots;
  logger: Logger;
  /** The state can no longer be kept up, so the process must not go on. */
  onFatal: (error: unknown) => void;
}

/** A process's view of every shard. Following those it does not own makes a takeover immediate. */
export class Replica {
  private readonly closing = new AbortController();
  private following: Promise<void>[] = [];
  private lastWait: { sequence: number; ended: Promise<void> } | undefined;

  private constructor(
    private readonly log: Log,
    readonly views: ShardView[],
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  /** Resolves once it has folded all that the log held when it was called. */
  static async open({ log, snapshots, logger, onFatal }: ReplicaOptions): Promise<Replica> {
    const views = await Promise.all(
      everyShard(log).map(async (shard) => {
        const snapshot = await snapshots.load(shard).catch((error: unknown) => {
          logger.warn({ err: error, shard }, 'cannot load the snapshot; replaying instead');
        });
        return new ShardView(shard, snapshot ?? emptyShard(), logger);
      }),
    );
    const replica = new Replica(log, views);
    const { signal } = replica.closing;
    const following = views.map((view) => view.follow(log, signal));
    try {
      await Promise.race([...following, replica.catchUp(signal)]);
    } catch (error) {
      replica.closing.abort();
      throw error;
    }
    replica.following = following.map((followed) => followed.catch(onFatal));
    return replica;
  }

  view(shard: number): ShardView {
    const view = this.views[shard];
    if (!view) throw new Error(`there is no shard ${shard}`);
    return view;
  }

  viewOf(employee: string): ShardView {
    return this.view(shardOf(employee, this.log.shards));
  }

  /** As far as this process has folded. */
  employee(id: string): EmployeeState | undefined {
    return this.viewOf(id).state.employees.get(id);
  }

  /** With everything that was committed before the call. */
  async latest(id: string, signal: AbortSignal): Promise<EmployeeState | undefined> {
    await this.reachHead(this.viewOf(id), signal);
    return this.employee(id);
  }

  /** Folds all that was committed before the call, and resolves with each shard's last sequence. */
  catchUp(signal: AbortSignal): Promise<number[]> {
    return Promise.all(this.views.map((view) => this.reachHead(view, signal)));
  }

  /** Resolves when a commit on the employee's shard has been folded, or the replica closes. */
  async folded(id: string, sequence: number): Promise<void> {
    const view = this.viewOf(id);
    if (view.state.sequence >= sequence) return;
    // Every message of a commit asks, one after another, and one wait serves them all.
    if (this.lastWait?.sequence !== sequence) {
      const ended = view.reached(sequence, this.closing.signal).catch(() => undefined);
      this.lastWait = { sequence, ended };
    }
    await this.lastWait.ended;
  }

  employees(): EmployeeState[] {
    return this.views.flatMap((view) => [...view.state.employees.values()]);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(this.following);
  }

  private async reachHead(view: ShardView, signal: AbortSignal): Promise<number> {
    const head = await this.log.lastSequence(view.shard);
    await view.reached(head, signal);
    return head;
  }
}
