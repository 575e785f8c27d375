import { Body, Header, Inject, Post } from '@nestjs/common';
import { checkRunning, logUnavailable, newPairing, Roster, traceIdFrom } from '@onduty/intake';
import { ChannelName, following } from '@onduty/kernel';
import { addressesOf, personOf } from '@onduty/people';
import { Appender, tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, Problem } from '@onduty/service';
import { z } from 'zod';
import { Context, defaultPerson, originOfCaller, type RequestContext } from '../context.js';
import { personKey } from '../fields.js';
import { Requests, Result } from '../requests.js';
import { Acts, EmployeeController, NoContent } from '../routes.js';

/** A report that comes sooner after the last adds nothing, and is not logged. */
const PRESENCE_GAP_MS = 30_000;

const someone = personKey.optional().describe("By default the token's person, or else the manager");

const Presence = z
  .strictObject({
    person: someone,
    channel: ChannelName.default('local').describe('Where they are: `local` is the console'),
  })
  .prefault({});
type Presence = z.infer<typeof Presence>;

const Wanted = z.strictObject({ person: someone }).prefault({});
type Wanted = z.infer<typeof Wanted>;

export const Pairing = Result.extend({
  person: z.string(),
  code: z.string().describe('Good once, for an hour. Shown only this once'),
}).meta({ id: 'Pairing' });
export type Pairing = z.infer<typeof Pairing>;

@EmployeeController()
export class PeopleController {
  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    private readonly appender: Appender,
    private readonly roster: Roster,
    private readonly requests: Requests,
  ) {}

  @Post('pairings')
  @Header('cache-control', 'no-store')
  @Acts('Make a code with which someone proves who they are in a chat', 201, Pairing)
  async pair(
    @Context() context: RequestContext,
    @Body({ schema: Wanted }) wanted: Wanted,
  ): Promise<Pairing> {
    const { config } = await this.roster.findLatest(context.employee);
    const person = wanted.person ?? defaultPerson(context.caller, config);
    const { code, digest } = newPairing();
    const { result, isRepeat } = await this.requests.create(context, ({ mask }) => ({
      type: 'OFFER_PAIRING',
      person: mask(person),
      digest,
    }));
    if (isRepeat) throw new Problem(409, 'This key made a code, which is shown only once');
    return { person, code, ...result };
  }

  @Post('presence')
  @NoContent(
    'Say that someone is present, so that for 2 minutes they are told there',
    'It is noted',
  )
  async present(
    @Context() { employee, caller }: RequestContext,
    @Body({ schema: Presence }) { channel, ...named }: Presence,
  ): Promise<void> {
    const state = await this.roster.find(employee);
    checkRunning(state);
    const person = named.person ?? defaultPerson(caller, state.config);
    if (caller.kind === 'person' && caller.person !== person) {
      throw new Problem(403, `This token reports only the presence of "${caller.person}"`);
    }
    if (!personOf(state.config, person)) throw new Problem(404, 'There is no such person');
    if (
      channel !== 'local' &&
      !addressesOf(state.config, person).some((one) => one.channel === channel)
    ) {
      throw new Problem(422, `channel: "${person}" cannot be reached on "${channel}"`);
    }

    const tick = tickOf(this.clock);
    const last = state.people.presence.get(person);
    if (last?.channel === channel && tick.now - last.at < PRESENCE_GAP_MS) return;

    const origin = originOfCaller(caller);
    const emit = following({ id: null, employee, traceId: traceIdFrom(), origin }, tick);
    await this.appender
      .append(emit('presence.reported', { person, channel }))
      .catch((err: unknown) => {
        throw logUnavailable(err);
      });
  }
}
