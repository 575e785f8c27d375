import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import type { Processor } from '@onduty/kernel';
import { everyShard, type LeaseStore, type Log } from '@onduty/log';
import {
  Journal,
  Owner,
  serveTogether,
  ShardKeeper,
  untilEnding,
  type Clock,
  type KeeperOptions,
  type Perform,
  type Replica,
  type ShardLease,
  type ShardView,
} from '@onduty/runtime';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import { CLOCK, LEASES, LOG, LOGGER } from './tokens.js';

type ShardJob = (view: ShardView, lease: ShardLease) => Promise<void>;

/** Runs the work that needs a shard's lease, from when the application starts until it stops. */
@Injectable()
export class ShardRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly keepers = new Map<string, ShardKeeper>();
  private readonly jobs = new Map<string, ShardJob[]>();
  private readonly inBackground = new Set<Promise<void>>();
  private stopped: Promise<unknown> | undefined;

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(LOG) private readonly log: Log,
    @Inject(LEASES) private readonly leases: LeaseStore,
    metrics: Registry,
    private readonly journal: Journal,
  ) {
    const { keepers } = this;
    new Gauge({
      name: 'onduty_shards_held',
      help: 'Shards whose lease this replica holds',
      labelNames: ['service'],
      registers: [metrics],
      collect() {
        for (const [service, keeper] of keepers) this.set({ service }, keeper.held.length);
      },
    });
  }

  /** Call it from a constructor, so that it is known before the application starts. */
  add(service: string, serve: KeeperOptions['serve'], load?: KeeperOptions['load']): void {
    const logger = this.logger.child({ service });
    const shards = everyShard(this.log);
    this.keepers.set(
      service,
      new ShardKeeper({ service, shards, leases: this.leases, logger, serve, load }),
    );
  }

  /** As `add`, with the shard's state. A service's jobs share one lease, and so one replica. */
  addJob(service: string, replica: Replica, job: ShardJob): void {
    const jobs = [...(this.jobs.get(service) ?? []), job];
    this.jobs.set(service, jobs);
    const serve = (shard: number, lease: ShardLease) =>
      replica.using(shard, AbortSignal.any([lease.draining, lease.lost]), (view) =>
        serveTogether(
          jobs.map((one) => (shared) => one(view, shared)),
          lease,
        ),
      );
    this.add(service, serve, (shard, signal) => replica.hold(shard, signal));
  }

  /** As `addJob`, for one that may go on after the lease, so that no handover waits for its end. */
  addBackgroundJob(service: string, replica: Replica, job: ShardJob): void {
    this.addJob(service, replica, async (view, lease) => {
      const release = replica.pin(view.shard);
      const running = job(view, lease)
        .catch((err: unknown) => this.logger.error({ err, shard: view.shard }, 'a job failed'))
        .finally(() => {
          this.inBackground.delete(running);
          release?.();
        });
      this.inBackground.add(running);
      await untilEnding(lease);
    });
  }

  hasLoaded(): boolean {
    return [...this.keepers.values()].every((keeper) => keeper.hasLoaded());
  }

  addProcessor<Effect>(
    processor: Processor<Effect>,
    replica: Replica,
    perform?: Perform<Effect>,
  ): void {
    this.addJob(processor.writer, replica, (view, lease) =>
      this.ownerOf(processor, view, perform).serve(lease),
    );
  }

  ownerOf<Effect>(
    processor: Processor<Effect>,
    view: ShardView,
    perform?: Perform<Effect>,
  ): Owner<Effect> {
    const { log, clock, journal } = this;
    const logger = this.logger.child({ service: processor.writer, shard: view.shard });
    return new Owner({ processor, perform, view, log, clock, journal, logger });
  }

  async onApplicationBootstrap(): Promise<void> {
    await Promise.all([...this.keepers.values()].map((keeper) => keeper.start()));
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.stop();
  }

  async stop(): Promise<void> {
    await (this.stopped ??= Promise.all([...this.keepers.values()].map((keeper) => keeper.stop())));
    await Promise.all(this.inBackground);
  }
}
