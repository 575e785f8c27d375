import { Module } from '@nestjs/common';
import { loopProcessor } from '@onduty/employee';
import { Replica } from '@onduty/runtime';
import { ReplicaModule, ShardRunner } from '@onduty/service';
import { ReadersModule } from './readers/readers.module.js';
import { RehearseController } from './rehearse.controller.js';
import { TurnRunner } from './turn-runner.js';

@Module({
  imports: [ReplicaModule, ReadersModule],
  controllers: [RehearseController],
  providers: [TurnRunner],
})
export class LoopModule {
  constructor(shards: ShardRunner, replica: Replica, turns: TurnRunner) {
    shards.addJob(loopProcessor.writer, replica, (view, lease) => {
      const owner = shards.ownerOf(loopProcessor, view, (modelTurn, state, lost) =>
        turns.run(modelTurn, state, lost),
      );
      const unsubscribe = view.onFold((_, events) => turns.noteCommitted(events));
      return owner.serve(lease).finally(unsubscribe);
    });
  }
}
