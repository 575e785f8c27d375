import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { parseEvent, REHEARSE_SUBJECT, type Rehearsal } from '@onduty/events';
import { Replica } from '@onduty/runtime';
import { isHired } from '@onduty/state';
import { rehearse } from './rehearse.js';
import { Thinker } from './thinker.js';

const CATCH_UP_TIMEOUT_MS = 3000;

@Controller()
export class RehearseController {
  constructor(
    private readonly replica: Replica,
    private readonly thinker: Thinker,
  ) {}

  @MessagePattern(REHEARSE_SUBJECT)
  async rehearse(@Payload() payload: object): Promise<Rehearsal> {
    const event = parseEvent(payload);
    if (event.type !== 'message.received') throw new Error(`cannot rehearse ${event.type}`);
    const signal = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const state = await this.replica.latest(event.employee, signal);
    if (!state || !isHired(state)) throw new Error(`there is no employee ${event.employee}`);
    const { rehearsal } = await rehearse(state, event, this.thinker.mindFor(state));
    return rehearsal;
  }
}
