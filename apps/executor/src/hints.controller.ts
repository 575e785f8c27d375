import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import type { Hint } from '@onduty/work';
import { Attempts } from './attempts.js';
import { HINTS, type HintContext } from './queue-server.js';

@Controller()
export class HintsController {
  constructor(private readonly attempts: Attempts) {}

  @EventPattern<string>(HINTS)
  take(@Payload() hint: Hint, @Ctx() context: HintContext): Promise<void> {
    return this.attempts.take(hint, context.getArgs()[0]);
  }
}
