import { Inject, Module } from '@nestjs/common';
import { keepSnapshots, Replica } from '@onduty/runtime';
import { PLATFORM, ReplicaModule, ShardWork, type Platform } from '@onduty/service';
import { DelegationModule } from './delegation/delegation.module.js';
import { coordinatorRole } from './step.js';

@Module({ imports: [ReplicaModule, DelegationModule] })
export class CoordinatorModule {
  constructor(
    @Inject(PLATFORM) { snapshots, logger }: Platform,
    work: ShardWork,
    replica: Replica,
  ) {
    work.addRole(coordinatorRole, replica);
    work.add('snapshots', (shard, tenure) =>
      keepSnapshots(replica.view(shard), snapshots, tenure, logger),
    );
  }
}
