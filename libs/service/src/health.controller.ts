import { Controller, Get, Header, Inject } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { PLATFORM, type Platform } from './platform.js';
import { Problem } from './problem.js';

/** Says what a service lacks to do its work, besides NATS, or nothing. */
export type ReadinessCheck = () => string | undefined;

export const READINESS = Symbol('ReadinessCheck');

@ApiExcludeController()
@Controller()
export class HealthController {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    @Inject(READINESS) private readonly lacks: ReadinessCheck,
  ) {}

  @Get('healthz')
  health() {
    return { status: 'alive' };
  }

  @Get('readyz')
  readiness() {
    const lack = this.platform.broker.connected ? this.lacks() : 'NATS is out of reach';
    if (lack) throw new Problem(503, lack);
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  metrics(): Promise<string> {
    return this.platform.metrics.metrics();
  }
}
