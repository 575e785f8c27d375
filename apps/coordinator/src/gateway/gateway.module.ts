import { Inject, Module } from '@nestjs/common';
import type { Settings } from '@onduty/config';
import { Replica } from '@onduty/runtime';
import { LOGGER, ReplicaModule, SETTINGS, ShardRunner, WorkModule } from '@onduty/service';
import { WorkQueue } from '@onduty/work';
import type { Logger } from 'pino';
import { GatewayController } from './gateway.controller.js';
import { Gateway } from './gateway.js';
import { keepQueueStocked } from './hints.js';

/** Carries work to the workers, and their reports to the log. */
@Module({
  imports: [ReplicaModule, WorkModule],
  controllers: [GatewayController],
  providers: [Gateway],
})
export class GatewayModule {
  constructor(
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) logger: Logger,
    queue: WorkQueue,
    shards: ShardRunner,
    replica: Replica,
  ) {
    if (!settings.ONDUTY_WORK_NATS_URL) {
      logger.warn('ONDUTY_WORK_NATS_URL is not set, so workers are not isolated from the log');
    }

    shards.addJob('coordinator', replica, (view, lease) =>
      keepQueueStocked({ view, queue, logger }, lease),
    );
  }
}
