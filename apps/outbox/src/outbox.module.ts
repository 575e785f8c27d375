import { Module } from '@nestjs/common';
import { traitsOf } from '@onduty/channels';
import { outboxProcessor } from '@onduty/delivery';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardRunner } from '@onduty/service';
import { Sender } from './sender.js';

@Module({ imports: [ReplicaModule], providers: [Sender] })
export class OutboxModule {
  constructor(shards: ShardRunner, replica: Replica, sender: Sender) {
    shards.addProcessor(outboxProcessor(traitsOf), replica, (attempt, state) =>
      sender.send(attempt, state),
    );
  }
}
