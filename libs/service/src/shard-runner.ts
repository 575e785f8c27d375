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
  ShardKeeper,
  type Clock,
  type Perform,
  type Replica,
  type ShardLease,
  type ShardView,
} from '@onduty/runtime';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import { CLOCK, LEASES, LOG, LOGGER } from './tokens.js';

/** Runs the work that needs a shard's lease, from when the application starts until it stops. */
@Injectable()
export class ShardRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly keepers = new Map<string, ShardKeeper>();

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
  add(service: string, serve: (shard: number, lease: ShardLease) => Promise<void>): void {
    const logger = this.logger.child({ service });
    const shards = everyShard(this.log);
    this.keepers.set(
      service,
      new ShardKeeper({ service, shards, leases: this.leases, logger, serve }),
    );
  }

  addProcessor<Effect>(
    processor: Processor<Effect>,
    replica: Replica,
    perform?: Perform<Effect>,
  ): void {
    this.add(processor.writer, (shard, lease) =>
      this.ownerOf(processor, replica.view(shard), perform).serve(lease),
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
    await Promise.all([...this.keepers.values()].map((keeper) => keeper.stop()));
  }
}
