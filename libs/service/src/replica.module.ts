import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { whenReady, type Log, type Waiting } from '@onduty/log';
import { Replica, type Snapshots } from '@onduty/runtime';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import { Holders } from './holders.js';
import { Peers } from './peers.js';
import { SnapshotUpgrades } from './snapshot-upgrades.js';
import { LOG, LOGGER, ON_FATAL, SHARDED_BY, SNAPSHOTS, WAITING } from './tokens.js';

/** Provides the folded state. Global, for those that use it only if it is there. */
@Global()
@Module({
  providers: [
    {
      provide: Replica,
      inject: [LOG, SNAPSHOTS, LOGGER, ON_FATAL, WAITING, SHARDED_BY, SnapshotUpgrades],
      useFactory: async (
        log: Log,
        snapshots: Snapshots,
        logger: Logger,
        onFatal: (error: unknown) => void,
        waiting: Waiting,
        shardedBy: string | null,
        upgrades: SnapshotUpgrades,
      ) => {
        const options = { log, snapshots, logger, onFatal };
        if (!shardedBy) return whenReady(() => Replica.open(options), waiting);
        const replica = Replica.empty(options);
        await (shardedBy === 'coordinator' ? upgrades.make(replica) : upgrades.untilMade());
        return replica;
      },
    },
    Holders,
    Peers,
    SnapshotUpgrades,
  ],
  exports: [Replica, Holders, Peers, SnapshotUpgrades],
})
export class ReplicaModule implements OnApplicationShutdown {
  constructor(
    metrics: Registry,
    private readonly replica: Replica,
  ) {
    new Gauge({
      name: 'onduty_employees_halted',
      help: 'Employees stopped by a fact that cannot be folded',
      registers: [metrics],
      collect() {
        this.set(replica.views.reduce((count, { halted }) => count + halted.size, 0));
      },
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.replica.close();
  }
}
