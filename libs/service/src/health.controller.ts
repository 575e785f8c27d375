import { Controller, Get, Header, Inject } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { Problem } from './problem.js';

export interface Vitals {
  metrics: Registry;
  /** What the process lacks to do its work, or nothing. */
  lacks: () => string | undefined;
}

export const VITALS = Symbol('Vitals');

@ApiExcludeController()
@Controller()
export class HealthController {
  constructor(@Inject(VITALS) private readonly vitals: Vitals) {}

  @Get('healthz')
  health() {
    return { status: 'alive' };
  }

  @Get('readyz')
  readiness() {
    const lack = this.vitals.lacks();
    if (lack) throw new Problem(503, lack);
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  metrics(): Promise<string> {
    return this.vitals.metrics.metrics();
  }
}
