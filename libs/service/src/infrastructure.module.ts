import { Global, Module, type DynamicModule } from '@nestjs/common';
import { Broker } from '@onduty/log';
import { Journal } from '@onduty/runtime';
import { Registry } from 'prom-client';
import type { Infrastructure } from './infrastructure.js';
import { KnownSecrets } from './known-secrets.js';
import { ShardRunner } from './shard-runner.js';
import {
  BODIES,
  CLOCK,
  ENV,
  LEASES,
  LOG,
  LOGGER,
  ON_FATAL,
  SETTINGS,
  SHARDED_BY,
  SNAPSHOTS,
  WAITING,
} from './tokens.js';

/** Provides each part of what was opened before Nest started. */
@Global()
@Module({ providers: [KnownSecrets, ShardRunner], exports: [KnownSecrets, ShardRunner] })
export class InfrastructureModule {
  static forRoot(infrastructure: Infrastructure, shardedBy?: string): DynamicModule {
    const { logger, signal, onWaiting } = infrastructure;
    const providers = [
      { provide: SETTINGS, useValue: infrastructure.settings },
      { provide: ENV, useValue: infrastructure.env },
      { provide: CLOCK, useValue: infrastructure.clock },
      { provide: LOGGER, useValue: logger },
      { provide: Registry, useValue: infrastructure.metrics },
      { provide: Journal, useValue: infrastructure.journal },
      { provide: Broker, useValue: infrastructure.broker },
      { provide: LOG, useValue: infrastructure.log },
      { provide: LEASES, useValue: infrastructure.leases },
      { provide: SNAPSHOTS, useValue: infrastructure.snapshots },
      { provide: BODIES, useValue: infrastructure.bodies },
      { provide: ON_FATAL, useValue: infrastructure.onFatal },
      { provide: SHARDED_BY, useValue: shardedBy ?? null },
      { provide: WAITING, useValue: { logger, signal, onWaiting } },
    ];
    return { module: InfrastructureModule, providers, exports: providers };
  }
}
