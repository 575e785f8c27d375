import { Module } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardWork } from '@onduty/service';
import { Sender } from './sender.js';
import { outboxRole } from './step.js';

@Module({ imports: [ReplicaModule], providers: [Sender] })
export class OutboxModule {
  constructor(work: ShardWork, replica: Replica, sender: Sender) {
    work.addRole(outboxRole, replica, (attempt, state) => sender.send(attempt, state));
  }
}
