import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import type { Hint } from '@onduty/work';
import { Attempts } from './attempts.js';
import { HINTS, type HintContext } from './queue-server.js';

@Controller()
export class HintsController {
  constructor(private readonly attempts: Attempts) {}

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-arguments -- it picks the overload that allows a typed context
  @EventPattern<string>(HINTS)
  take(@Payload() hint: Hint, @Ctx() context: HintContext): Promise<void> {
    return this.attempts.take(hint, context.getArgs()[0]);
  }
}
