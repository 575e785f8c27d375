import { Module } from '@nestjs/common';
import { REFUSALS } from '@onduty/employee';
import { routinesProcessor } from '@onduty/routines';
import { Replica } from '@onduty/runtime';
import { ProjectionsModule, ReplicaModule, ShardRunner, WorkModule } from '@onduty/service';
import { Registry } from 'prom-client';
import { countRuns } from './metrics.js';
import { Runner } from './runner.js';

@Module({ imports: [ProjectionsModule, ReplicaModule, WorkModule], providers: [Runner] })
export class RoutinesModule {
  constructor(metrics: Registry, shards: ShardRunner, replica: Replica, runner: Runner) {
    const processor = routinesProcessor(REFUSALS);
    const count = countRuns(metrics);
    const perform = runner.run.bind(runner);
    shards.addJob(processor.writer, replica, (view, lease) => {
      const stopCounting = view.onFold((_changed, events) => count(events));
      return shards.ownerOf(processor, view, perform).serve(lease).finally(stopCounting);
    });
  }
}
