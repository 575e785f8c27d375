import { Module } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardWork } from '@onduty/service';
import { RehearseController } from './rehearse.controller.js';
import { loopRole } from './step.js';

@Module({ imports: [ReplicaModule], controllers: [RehearseController] })
export class LoopModule {
  constructor(work: ShardWork, replica: Replica) {
    work.addRole(loopRole, replica);
  }
}
