import 'reflect-metadata';
import {
  Module,
  StandardSchemaValidationPipe,
  type DynamicModule,
  type Type,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { collectDefaultMetrics } from 'prom-client';
import { HealthController, READINESS } from './health.controller.js';
import { nestLogger } from './logger.js';
import { openPlatform, PLATFORM, type Platform, type PlatformOptions } from './platform.js';
import { invalidRequest, MAX_BODY_BYTES, ProblemFilter } from './problem.js';
import { ShardWork } from './shard-work.js';

export interface Service {
  name: string;
  modules: Type[];
  /** What needs the application itself, such as a second transport. */
  configure?: (app: NestFastifyApplication, platform: Platform) => void;
  /** What it lacks to do its work, besides NATS. */
  lacks?: (app: NestFastifyApplication) => string | undefined;
}

export interface Launched {
  app: NestFastifyApplication;
  platform: Platform;
  /** Opens the HTTP port, and resolves with its URL. */
  listen(): Promise<string>;
  /** Finishes what is in flight, hands over the shards, and disconnects. */
  stop(): Promise<void>;
}

@Module({})
class RootModule {}

/** Starts a service's work. It takes no HTTP requests until `listen`. */
export async function launch(service: Service, options: PlatformOptions): Promise<Launched> {
  const platform = await openPlatform(options);
  const { settings, logger, broker } = platform;
  const root: DynamicModule = {
    module: RootModule,
    global: true,
    imports: service.modules,
    controllers: [HealthController],
    providers: [
      { provide: PLATFORM, useValue: platform },
      { provide: READINESS, useValue: () => service.lacks?.(app) },
      ShardWork,
    ],
    exports: [PLATFORM, ShardWork],
  };

  let app: NestFastifyApplication;
  try {
    const adapter = new FastifyAdapter({ bodyLimit: MAX_BODY_BYTES, requestTimeout: 30_000 });
    app = await NestFactory.create(root, adapter, {
      logger: nestLogger(logger),
      abortOnError: false,
    });
    app.useGlobalFilters(new ProblemFilter(logger));
    app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
    service.configure?.(app, platform);
    await app.init();
    await app.startAllMicroservices();
  } catch (error) {
    await broker.close();
    throw error;
  }

  return {
    app,
    platform,
    async listen() {
      collectDefaultMetrics({ register: platform.metrics, eventLoopMonitoringPrecision: 100 });
      await app.listen(settings.ONDUTY_PORT, settings.ONDUTY_HOST);
      return app.getUrl();
    },
    async stop() {
      await app.close();
      await broker.close();
    },
  };
}

/** Several services as one, sharing a process and a port. It is ready when it can take messages. */
export function composeServices(name: string, services: Service[]): Service {
  return {
    name,
    modules: services.flatMap(({ modules }) => modules),
    configure(app, platform) {
      for (const service of services) service.configure?.(app, platform);
    },
  };
}
