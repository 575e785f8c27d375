import { Module } from '@nestjs/common';
import { traitsOf } from '@onduty/channels';
import { outboxProcessor } from '@onduty/delivery';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardRunner } from '@onduty/service';
import { Sender } from './sender.js';
import { TypingIndicator } from './typing-indicator.js';

@Module({ imports: [ReplicaModule], providers: [Sender, TypingIndicator] })
export class OutboxModule {
  constructor(shards: ShardRunner, replica: Replica, sender: Sender, typing: TypingIndicator) {
    const processor = outboxProcessor(traitsOf);
    shards.add(processor.writer, async (shard, lease) => {
      const view = replica.view(shard);
      const owner = shards.ownerOf(processor, view, (attempt, state) =>
        sender.send(attempt, state),
      );
      const stopTyping = typing.watch(view);
      try {
        await owner.serve(lease);
      } finally {
        await stopTyping();
      }
    });
  }
}
