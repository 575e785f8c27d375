import { Inject, Injectable } from '@nestjs/common';
import { following, type Address, type EventOf, type LogEvent } from '@onduty/events';
import { Appender, momentOf, Replica } from '@onduty/runtime';
import { PLATFORM, Problem, RateLimit, type Platform } from '@onduty/service';
import { messageIdentity, type Employee } from '@onduty/state';
import { z } from 'zod';
import {
  isTooLong,
  MAX_TEXT_CHARACTERS,
  receivedEvent,
  traceIdFrom,
  type Arrival,
} from './incoming-message.js';
import { knownSecrets, type SecretsOf } from './masking.js';
import { checkRunning, logUnavailable, Roster } from './roster.js';

const MESSAGES_PER_MINUTE = 120;

export const Acceptance = z
  .object({
    id: z.string(),
    duplicate: z.boolean(),
    eventId: z.string().optional().describe('Absent for a duplicate'),
    traceId: z.string().optional(),
  })
  .meta({ id: 'Acceptance' });
export type Acceptance = z.infer<typeof Acceptance>;

/** The way into the log for what people write. */
@Injectable()
export class Intake {
  private readonly appender: Appender;
  private readonly secretsOf: SecretsOf;
  private readonly rateLimit = new RateLimit(MESSAGES_PER_MINUTE);
  /** Messages that the state does not show yet. The fold would drop a repeat; this spares it one. */
  private readonly unfolded = new Map<string, Promise<unknown>>();

  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly replica: Replica,
    private readonly roster: Roster,
  ) {
    this.appender = new Appender(platform.log, 'ingress', platform.journal, platform.clock);
    this.secretsOf = knownSecrets(platform);
  }

  /** Resolves only once the message is in the log. */
  async accept(employeeId: string, arrival: Arrival): Promise<Acceptance> {
    const employee = await this.roster.find(employeeId);
    return this.store(employee, this.toEvent(employee, arrival));
  }

  /** The same, for a message that is an event already. */
  async store(
    employee: Employee,
    event: EventOf<'message.received'>,
    { rateLimited = true } = {},
  ): Promise<Acceptance> {
    const { id: employeeId } = employee;
    const { address, externalId: id, sender, urgent } = event.data;
    const identity = messageIdentity(address, id);
    const key = `${employeeId} ${identity}`;
    if (employee.inbox.seen.has(identity) || this.unfolded.has(key)) {
      await this.unfolded.get(key);
      return { id, duplicate: true };
    }

    const senderKey = `${employeeId} ${address.channel} ${sender.id}`;
    const counts = rateLimited && !urgent;
    if (counts) this.count(senderKey);
    const appended = this.append(event);
    this.unfolded.set(key, appended);
    try {
      const sequence = await appended;
      void this.replica.folded(employeeId, sequence).then(() => this.unfolded.delete(key));
    } catch (error) {
      this.unfolded.delete(key);
      if (counts) this.rateLimit.giveBack(senderKey);
      throw error;
    }
    return { id, duplicate: false, eventId: event.id, traceId: event.traceId };
  }

  /** Says that somebody is there to read a conversation again. */
  async open(employee: string, address: Address, person: string): Promise<void> {
    const origin = { kind: 'person', person } as const;
    const cause = { id: null, employee, traceId: traceIdFrom(), origin };
    const emit = following(cause, momentOf(this.platform.clock));
    await this.append(emit('conversation.opened', { address }));
  }

  /** The event that a message would be, or the refusal that it would get. */
  toEvent(employee: Employee, arrival: Arrival): EventOf<'message.received'> {
    if (isTooLong(arrival.message.text)) {
      throw new Problem(413, `text is over the limit of ${MAX_TEXT_CHARACTERS} characters`);
    }
    checkRunning(employee);
    const moment = momentOf(this.platform.clock);
    return receivedEvent(employee, arrival, moment, this.secretsOf(employee.config));
  }

  private count(senderKey: string): void {
    const waitMs = this.rateLimit.take(senderKey, this.platform.clock.now());
    if (waitMs === undefined) return;
    throw new Problem(429, `A sender may send ${MESSAGES_PER_MINUTE} messages a minute`, {
      'retry-after': String(Math.ceil(waitMs / 1000)),
    });
  }

  async append(event: LogEvent): Promise<number> {
    try {
      return await this.appender.append(event);
    } catch (err) {
      this.platform.logger.warn({ err, traceId: event.traceId }, 'cannot take a message');
      throw logUnavailable();
    }
  }
}
