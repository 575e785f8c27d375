import { Module } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardWork } from '@onduty/service';
import { RehearseController } from './rehearse.controller.js';
import { loopRole } from './step.js';
import { Thinker } from './thinker.js';

@Module({ imports: [ReplicaModule], controllers: [RehearseController], providers: [Thinker] })
export class LoopModule {
  constructor(work: ShardWork, replica: Replica, thinker: Thinker) {
    work.addRole(loopRole, replica, (thought, state, lost) => thinker.think(thought, state, lost));
  }
}
