import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { whenReady, type Log, type Waiting } from '@onduty/log';
import { Replica, type Snapshots } from '@onduty/runtime';
import type { Logger } from 'pino';
import { Gauge, Registry } from 'prom-client';
import { LOG, LOGGER, ON_FATAL, SNAPSHOTS, WAITING } from './tokens.js';

/** Provides the folded state of every employee. Global, for those that use it only if it is there. */
@Global()
@Module({
  providers: [
    {
      provide: Replica,
      inject: [LOG, SNAPSHOTS, LOGGER, ON_FATAL, WAITING],
      useFactory: (
        log: Log,
        snapshots: Snapshots,
        logger: Logger,
        onFatal: (error: unknown) => void,
        waiting: Waiting,
      ) => whenReady(() => Replica.open({ log, snapshots, logger, onFatal }), waiting),
    },
  ],
  exports: [Replica],
})
export class ReplicaModule implements OnApplicationShutdown {
  constructor(
    metrics: Registry,
    private readonly replica: Replica,
  ) {
    new Gauge({
      name: 'onduty_employees_halted',
      help: 'Employees stopped by a fact that cannot be folded',
      registers: [metrics],
      collect() {
        this.set(replica.employees().filter(({ halted }) => halted).length);
      },
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.replica.close();
  }
}
