import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { parseEvent, REHEARSE_SUBJECT, type Rehearsal } from '@onduty/employee';
import { isHired } from '@onduty/kernel';
import { Replica } from '@onduty/runtime';
import { rehearse } from './rehearse.js';
import { TurnRunner } from './turn-runner.js';

const CATCH_UP_TIMEOUT_MS = 3000;

@Controller()
export class RehearseController {
  constructor(
    private readonly replica: Replica,
    private readonly turns: TurnRunner,
  ) {}

  @MessagePattern(REHEARSE_SUBJECT)
  async rehearse(@Payload() payload: object): Promise<Rehearsal> {
    const event = parseEvent(payload);
    if (event.type !== 'message.received') throw new Error(`cannot rehearse ${event.type}`);
    const signal = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const state = await this.replica.latest(event.employee, signal);
    if (!state || !isHired(state)) throw new Error(`there is no employee ${event.employee}`);
    const { rehearsal } = await rehearse(state, event, this.turns.contextFor(state));
    return rehearsal;
  }
}
