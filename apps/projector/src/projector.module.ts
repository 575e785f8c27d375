import { Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import { requiredSetting, type Settings } from '@onduty/config';
import type { JetStreamLog, Log } from '@onduty/log';
import { Projector } from '@onduty/projections';
import { Replica } from '@onduty/runtime';
import { LOG, LOGGER, ON_FATAL, SETTINGS, ShardRunner } from '@onduty/service';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';

@Module({
  providers: [
    {
      provide: Projector,
      inject: [SETTINGS, LOG, LOGGER, { token: Replica, optional: true }],
      useFactory: (settings: Settings, log: JetStreamLog, logger: Logger, replica?: Replica) =>
        new Projector({
          databaseUrl: requiredSetting(settings, 'ONDUTY_DATABASE_URL'),
          log,
          logger: logger.child({ service: 'projector' }),
          neighbours: replica?.views,
        }),
    },
  ],
})
export class ProjectorModule implements OnApplicationShutdown {
  constructor(
    @Inject(LOG) log: Log,
    @Inject(ON_FATAL) onFatal: (error: unknown) => void,
    metrics: Registry,
    shards: ShardRunner,
    private readonly projector: Projector,
  ) {
    // There is nothing to drain: a batch that is cut short is written by the next owner.
    shards.add('projector', (shard, { draining, lost }) =>
      projector.follow(shard, AbortSignal.any([draining, lost])).catch(onFatal),
    );

    new Gauge({
      name: 'onduty_projection_lag',
      help: "Sequences from a shard's checkpoint to its newest commit; 0 when it has caught up",
      labelNames: ['shard'],
      registers: [metrics],
      async collect() {
        this.reset();
        const measured = [...projector.checkpoints].map(async ([shard, checkpoint]) => {
          this.set({ shard }, Math.max(0, (await log.lastSequence(shard)) - checkpoint));
        });
        // With NATS out of reach the lag is unknown, and the other metrics must still be served.
        await Promise.allSettled(measured);
      },
    });
  }

  onApplicationShutdown(): void {
    this.projector.close();
  }
}
