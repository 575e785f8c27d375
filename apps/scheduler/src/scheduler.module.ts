import { Module } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardWork } from '@onduty/service';
import { schedulerRole } from './step.js';

@Module({ imports: [ReplicaModule] })
export class SchedulerModule {
  constructor(work: ShardWork, replica: Replica) {
    work.addRole(schedulerRole, replica);
  }
}
