import { Inject, Module } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { PLATFORM, ReplicaModule, ShardWork, type Platform } from '@onduty/service';
import { Courier } from './courier.js';

@Module({ imports: [ReplicaModule] })
export class DelegationModule {
  constructor(@Inject(PLATFORM) platform: Platform, work: ShardWork, replica: Replica) {
    work.add('courier', (shard, tenure) => new Courier(platform, replica, shard).serve(tenure));
  }
}
