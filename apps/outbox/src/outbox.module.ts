import { Module } from '@nestjs/common';
import { traitsOf } from '@onduty/channels';
import { outboxProcessor } from '@onduty/delivery';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardRunner } from '@onduty/service';
import { ProgressEditor } from './progress-editor.js';
import { Sender } from './sender.js';
import { TypingIndicator } from './typing-indicator.js';

@Module({ imports: [ReplicaModule], providers: [Sender, TypingIndicator, ProgressEditor] })
export class OutboxModule {
  constructor(
    shards: ShardRunner,
    replica: Replica,
    sender: Sender,
    typing: TypingIndicator,
    progress: ProgressEditor,
  ) {
    const processor = outboxProcessor(traitsOf);
    shards.addJob(processor.writer, replica, async (view, lease) => {
      const owner = shards.ownerOf(processor, view, (attempt, state) =>
        sender.send(attempt, state),
      );
      const stopTyping = typing.watch(view);
      const stopEditing = progress.watch(view);
      try {
        await owner.serve(lease);
      } finally {
        stopEditing();
        await stopTyping();
      }
    });
  }
}
