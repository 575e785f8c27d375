import {
  Inject,
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { everyShard } from '@onduty/log';
import { Owner, ShardKeeper, type Perform, type Replica, type Tenure } from '@onduty/runtime';
import type { Role } from '@onduty/state';
import { Gauge } from 'prom-client';
import { PLATFORM, type Platform } from './platform.js';

/** Runs the work that needs a shard's lease, from when the application starts until it stops. */
@Injectable()
export class ShardWork implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly keepers = new Map<string, ShardKeeper>();

  constructor(@Inject(PLATFORM) private readonly platform: Platform) {
    const { keepers } = this;
    new Gauge({
      name: 'onduty_shards_held',
      help: 'Shards whose lease this replica holds',
      labelNames: ['service'],
      registers: [platform.metrics],
      collect() {
        for (const [service, keeper] of keepers) this.set({ service }, keeper.held.length);
      },
    });
  }

  /** Call it from a constructor, so that it is known before the application starts. */
  add(service: string, serve: (shard: number, tenure: Tenure) => Promise<void>): void {
    const { log, leases } = this.platform;
    const logger = this.platform.logger.child({ service });
    const shards = everyShard(log);
    this.keepers.set(service, new ShardKeeper({ service, shards, leases, logger, serve }));
  }

  addRole<Effect>(role: Role<Effect>, replica: Replica, perform?: Perform<Effect>): void {
    this.add(role.writer, (shard, tenure) => {
      const logger = this.platform.logger.child({ service: role.writer, shard });
      const view = replica.view(shard);
      return new Owner({ ...this.platform, role, perform, view, logger }).serve(tenure);
    });
  }

  async onApplicationBootstrap(): Promise<void> {
    await Promise.all([...this.keepers.values()].map((keeper) => keeper.start()));
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all([...this.keepers.values()].map((keeper) => keeper.stop()));
  }
}
