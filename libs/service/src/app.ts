import type { Socket } from 'node:net';
import 'reflect-metadata';
import { Module, StandardSchemaValidationPipe, type ModuleMetadata } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Logger } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { HealthController, VITALS, type Vitals } from './health.controller.js';
import { nestLogger } from './logger.js';
import { invalidRequest, MAX_BODY_BYTES, ProblemFilter } from './problem.js';

/** An id of 256 characters, even when each is percent-encoded. */
const MAX_PARAMETER_CHARACTERS = 256 * 9;
const SWEEP_MS = 100;

@Module({})
class RootModule {}

/** A Nest application with health, readiness and metrics. */
export async function createApp(
  imports: ModuleMetadata['imports'],
  vitals: Vitals,
  logger: Logger,
): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    {
      module: RootModule,
      imports,
      controllers: [HealthController],
      providers: [{ provide: VITALS, useValue: vitals }],
    },
    new FastifyAdapter({
      bodyLimit: MAX_BODY_BYTES,
      requestTimeout: 30_000,
      routerOptions: { maxParamLength: MAX_PARAMETER_CHARACTERS },
    }),
    { logger: nestLogger(logger), abortOnError: false },
  );
  app.useGlobalFilters(new ProblemFilter(logger));
  app.useGlobalPipes(new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }));
  closeConnectionsAsTheyIdle(app);
  takeBodyLimitsOfRoutes(app);
  return app;
}

/** Nest has no option for one route's limit, but passes on what `@RouteConfig` is given. */
function takeBodyLimitsOfRoutes(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('onRoute', (route) => {
    const { config }: { config?: object & { bodyLimit?: number } } = route;
    route.bodyLimit ??= config?.bodyLimit;
  });
}

/** Closing ends only the connections that are idle just then. The rest would be kept for 72 s. */
function closeConnectionsAsTheyIdle(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  const sockets = new Set<Socket>();
  fastify.server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });

  function closeIdle(): void {
    fastify.server.closeIdleConnections();
    // Node takes one that has sent nothing yet for busy, and would wait for it without end.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  fastify.addHook('preClose', (done) => {
    const sweep = setInterval(closeIdle, SWEEP_MS).unref();
    fastify.server.once('close', () => clearInterval(sweep));
    done();
  });
}

/** Opens the HTTP port, and resolves with its URL. */
export async function listenOn(
  app: NestFastifyApplication,
  port: number,
  host: string,
): Promise<string> {
  const { metrics } = app.get<Vitals>(VITALS);
  collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 100 });
  await app.listen(port, host);
  return app.getUrl();
}
