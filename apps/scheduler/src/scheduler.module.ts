import { Module } from '@nestjs/common';
import { schedulerProcessor } from '@onduty/kernel';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardRunner } from '@onduty/service';

@Module({ imports: [ReplicaModule] })
export class SchedulerModule {
  constructor(shards: ShardRunner, replica: Replica) {
    shards.addProcessor(schedulerProcessor, replica);
  }
}
