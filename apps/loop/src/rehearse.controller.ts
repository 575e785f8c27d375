import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { parseEvent, REHEARSE_SUBJECT, Rehearsal } from '@onduty/employee';
import { HOUR_MS, isHired, type LogEvent } from '@onduty/kernel';
import { Replica } from '@onduty/runtime';
import { Peers } from '@onduty/service';
import { z } from 'zod';
import { rehearse } from './rehearse.js';
import { TurnRunner } from './turn-runner.js';

const CATCH_UP_TIMEOUT_MS = 3000;
/** The api has the real limit, which depends on the employee's model. */
const LONGEST_REHEARSAL_MS = HOUR_MS;

@Controller()
export class RehearseController {
  private readonly atHolder: (event: LogEvent) => Promise<Rehearsal>;

  constructor(
    private readonly replica: Replica,
    private readonly turns: TurnRunner,
    peers: Peers,
  ) {
    const request = z.looseObject({ type: z.unknown() }).transform(parseEvent);
    this.atHolder = peers.route(
      { name: 'rehearse', request, answer: Rehearsal, withinMs: LONGEST_REHEARSAL_MS },
      (event) => this.rehearseHere(event),
    );
  }

  @MessagePattern(REHEARSE_SUBJECT)
  rehearse(@Payload() payload: object): Promise<Rehearsal> {
    return this.atHolder(parseEvent(payload));
  }

  private async rehearseHere(event: LogEvent): Promise<Rehearsal> {
    if (event.type !== 'message.received') throw new Error(`cannot rehearse ${event.type}`);
    const signal = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const state = await this.replica.latest(event.employee, signal);
    if (!state || !isHired(state)) throw new Error(`there is no employee ${event.employee}`);
    const { rehearsal } = await rehearse(state, event, this.turns.contextFor(state));
    return rehearsal;
  }
}
