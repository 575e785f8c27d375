import { Module, type OnApplicationShutdown } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import { Broker, whenReady, type Waiting } from '@onduty/log';
import { WorkQueue } from '@onduty/work';
import { workUrlIn } from './requests.js';
import { SETTINGS, WAITING } from './tokens.js';

async function reachQueue(settings: Settings, waiting: Waiting): Promise<WorkQueue> {
  const logger = waiting.logger.child({ account: 'work' });
  const broker = await whenReady(() => Broker.connect(workUrlIn(settings), logger), waiting);
  return new WorkQueue(broker, settings.ONDUTY_LOG_REPLICAS);
}

/** Provides the queues in the account for work, which may be on servers of its own. */
@Module({
  providers: [{ provide: WorkQueue, inject: [SETTINGS, WAITING], useFactory: reachQueue }],
  exports: [WorkQueue],
})
export class WorkModule implements OnApplicationShutdown {
  constructor(private readonly queue: WorkQueue) {}

  onApplicationShutdown(): Promise<void> {
    return this.queue.broker.close();
  }
}
