import { Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Broker } from '@onduty/log';
import { Replica } from '@onduty/runtime';
import { PLATFORM, ReplicaModule, ShardWork, type Platform } from '@onduty/service';
import { WorkQueue } from '@onduty/work';
import { GatewayController } from './gateway.controller.js';
import { Gateway } from './gateway.js';
import { keepQueueStocked } from './hints.js';
import { workUrlIn } from './transport.js';

const WORK_BROKER = Symbol('WorkBroker');

/** Carries work to the workers, and their reports to the log. */
@Module({
  imports: [ReplicaModule],
  controllers: [GatewayController],
  providers: [
    Gateway,
    {
      provide: WORK_BROKER,
      inject: [PLATFORM],
      useFactory: ({ settings, logger }: Platform) =>
        Broker.connect(workUrlIn(settings), logger.child({ account: 'work' })),
    },
  ],
})
export class GatewayModule implements OnApplicationShutdown {
  constructor(
    @Inject(PLATFORM) { settings, logger }: Platform,
    @Inject(WORK_BROKER) private readonly broker: Broker,
    work: ShardWork,
    replica: Replica,
  ) {
    if (!settings.ONDUTY_WORK_NATS_URL) {
      logger.warn('ONDUTY_WORK_NATS_URL is not set, so workers are not isolated from the log');
    }
    const queue = new WorkQueue(broker, settings.ONDUTY_LOG_REPLICAS);
    work.add('hints', (shard, tenure) =>
      keepQueueStocked({ replica, queue, logger }, shard, tenure),
    );
  }

  onApplicationShutdown(): Promise<void> {
    return this.broker.close();
  }
}
