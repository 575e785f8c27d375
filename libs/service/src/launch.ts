import type { Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { createApp, listenOn } from './app.js';
import { openPlatform, PLATFORM, type Platform, type PlatformOptions } from './platform.js';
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

/** Starts a service's work. It takes no HTTP requests until `listen`. */
export async function launch(service: Service, options: PlatformOptions): Promise<Launched> {
  const platform = await openPlatform(options);
  const { settings, logger, broker, log, metrics } = platform;
  const root = {
    imports: service.modules,
    providers: [{ provide: PLATFORM, useValue: platform }, ShardWork],
    exports: [PLATFORM, ShardWork],
  };
  const lacks = () => {
    if (!broker.connected) return 'NATS is out of reach';
    const fault = log.writeFault();
    return fault === undefined ? service.lacks?.(app) : `The log takes no commits: ${fault}`;
  };

  let app: NestFastifyApplication;
  try {
    app = await createApp(root, { metrics, lacks }, logger);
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
    configure(app, platform) {
      for (const service of services) service.configure?.(app, platform);
    },
  };
}
