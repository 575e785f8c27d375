import { Global, Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Replica } from '@onduty/runtime';
import { Gauge } from 'prom-client';
import { PLATFORM, type Platform } from './platform.js';

/** Provides the folded state of every employee. Global, for those that use it only if it is there. */
@Global()
@Module({
  providers: [
    {
      provide: Replica,
      inject: [PLATFORM],
      useFactory: (platform: Platform) => Replica.open(platform),
    },
  ],
  exports: [Replica],
})
export class ReplicaModule implements OnApplicationShutdown {
  constructor(
    @Inject(PLATFORM) { metrics }: Platform,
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
