import { Inject, Module } from '@nestjs/common';
import { coordinatorProcessor } from '@onduty/employee';
import type { Log } from '@onduty/log';
import { Journal, keepSnapshots, Replica, type Clock, type Snapshots } from '@onduty/runtime';
import { CLOCK, LOG, LOGGER, ReplicaModule, ShardRunner, SNAPSHOTS } from '@onduty/service';
import type { Logger } from 'pino';
import { DelegationRelay } from './delegation-relay.js';

@Module({ imports: [ReplicaModule] })
export class CoordinatorModule {
  constructor(
    @Inject(CLOCK) clock: Clock,
    @Inject(LOG) log: Log,
    @Inject(LOGGER) logger: Logger,
    @Inject(SNAPSHOTS) snapshots: Snapshots,
    journal: Journal,
    shards: ShardRunner,
    replica: Replica,
  ) {
    // Deployments grant the lease by this name.
    // The lease's name is in the NATS permissions of every installation.
    shards.add('courier', (shard, lease) =>
      new DelegationRelay(replica, shard, { log, journal, clock, logger }).serve(lease),
    );
    shards.addProcessor(coordinatorProcessor, replica);
    shards.add('snapshots', (shard, lease) =>
      keepSnapshots(replica.view(shard), snapshots, lease, logger),
    );
  }
}
