import type { Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Settings } from '@onduty/config';
import { createApp, listenOn } from './app.js';
import { InfrastructureModule } from './infrastructure.module.js';
import {
  awaitInfrastructure,
  type Infrastructure,
  type InfrastructureOptions,
} from './infrastructure.js';
import { ShardRunner } from './shard-runner.js';

export interface Service {
  name: string;
  modules: Type[];
  /** In a process of its own, it folds only the shards for which it holds this lease. */
  shardedBy?: string;
  /** What needs the application itself, such as a second transport. */
  configure?: (app: NestFastifyApplication, settings: Settings) => void;
  /** What it lacks to do its work, besides NATS. */
  lacks?: (app: NestFastifyApplication) => string | undefined;
}

export interface Launched {
  app: NestFastifyApplication;
  infrastructure: Infrastructure;
  /** Opens the HTTP port, and resolves with its URL. */
  listen(): Promise<string>;
  /** Finishes what is in flight, hands over the shards, and disconnects. */
  stop(): Promise<void>;
}

/** Starts a service's work. It takes no HTTP requests until `listen`. */
export async function launch(service: Service, options: InfrastructureOptions): Promise<Launched> {
  const infrastructure = await awaitInfrastructure(options);
  const { settings, logger, broker, log, metrics } = infrastructure;
  const { shardedBy } = service;
  const imports = [InfrastructureModule.forRoot(infrastructure, shardedBy), ...service.modules];
  const lacks = () => {
    if (!broker.connected) return 'NATS is out of reach';
    if (shardedBy && !app.get(ShardRunner).hasLoaded()) return 'It is still loading its shards';
    const fault = log.writeFault();
    return fault === undefined ? service.lacks?.(app) : `The log takes no commits: ${fault}`;
  };

  let app: NestFastifyApplication;
  try {
    app = await createApp(imports, { metrics, lacks }, logger);
    service.configure?.(app, settings);
    await app.init();
    await app.startAllMicroservices();
  } catch (error) {
    await broker.close();
    throw error;
  }

  return {
    app,
    infrastructure,
    listen: () => listenOn(app, settings.ONDUTY_PORT, settings.ONDUTY_HOST),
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
    configure(app, settings) {
      for (const service of services) service.configure?.(app, settings);
    },
  };
}
