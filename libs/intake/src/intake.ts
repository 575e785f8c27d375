import { Inject, Injectable } from '@nestjs/common';
import { isFromStranger, strangersLimitPassed } from '@onduty/attachments';
import {
  isRedelivery,
  isTooLong,
  MAX_TEXT_CHARACTERS,
  messageIdentity,
  MESSAGES_PER_MINUTE,
} from '@onduty/conversations';
import { receivedEvent, type Arrival } from '@onduty/employee';
import {
  startChain,
  type Address,
  type Employee,
  type EventOf,
  type LogEvent,
} from '@onduty/kernel';
import type { BlobStore, Log } from '@onduty/log';
import { Appender, Journal, Replica, tickOf, type Clock } from '@onduty/runtime';
import { BODIES, CLOCK, KnownSecrets, LOG, LOGGER, Problem, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { checkRunning, logUnavailable, Roster } from './roster.js';
import { traceIdFrom } from './trace-id.js';
import { bytesIn, uploadsIn, type Uploads } from './uploads.js';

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
  private readonly rateLimit = new RateLimit(MESSAGES_PER_MINUTE);
  /** Messages that the state does not show yet. The fold would drop a repeat; this spares it one. */
  private readonly unfolded = new Map<string, Promise<unknown>>();
  /** The bytes that those of them which are strangers' bring, by the same key. */
  private readonly arriving = new Map<string, number>();

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(LOG) log: Log,
    journal: Journal,
    private readonly secrets: KnownSecrets,
    private readonly replica: Replica,
    private readonly roster: Roster,
    @Inject(BODIES) private readonly bodies: BlobStore,
  ) {
    this.appender = new Appender(log, 'ingress', journal, clock);
  }

  /** Resolves only once the message is in the log. */
  async accept(employeeId: string, arrival: Arrival): Promise<Acceptance> {
    const employee = await this.roster.find(employeeId);
    const { attachments, blobs } = uploadsIn(arrival.message.attachments);
    return this.store(employee, this.toEvent(employee, { ...arrival, attachments }), { blobs });
  }

  /** The same, for a message that is an event already. */
  async store(
    employee: Employee,
    event: EventOf<'message.received'>,
    {
      rateLimited = true,
      blobs = new Map(),
    }: { rateLimited?: boolean; blobs?: Uploads['blobs'] } = {},
  ): Promise<Acceptance> {
    const { id: employeeId } = employee;
    const { address, externalId: id, sender, urgent } = event.data;
    const identity = messageIdentity(address, id);
    const key = `${employeeId} ${identity}`;
    if (isRedelivery(employee.inbox, identity, event.at) || this.unfolded.has(key)) {
      await this.unfolded.get(key);
      return { id, duplicate: true };
    }

    const bytes = bytesIn(blobs);
    const limit = this.limitPassed(employee, event, bytes);
    if (limit !== undefined)
      throw new Problem(413, `attachments: senders who are not in \`people\` may store ${limit}`);

    const senderKey = `${employeeId} ${address.channel} ${sender.id}`;
    const counts = rateLimited && !urgent;
    if (counts) this.count(senderKey);
    const appended = this.append(event, blobs);
    this.unfolded.set(key, appended);
    if (bytes > 0 && isFromStranger(employee, event)) this.arriving.set(key, bytes);
    const settle = () => {
      this.unfolded.delete(key);
      this.arriving.delete(key);
    };
    try {
      const sequence = await appended;
      void this.replica.folded(employeeId, sequence).then(settle);
    } catch (error) {
      settle();
      if (counts) this.rateLimit.giveBack(senderKey);
      throw error;
    }
    return { id, duplicate: false, eventId: event.id, traceId: event.traceId };
  }

  /** The limit that storing so many bytes with a message would pass, in words. */
  limitPassed(employee: Employee, event: EventOf<'message.received'>, bytes: number) {
    if (bytes === 0 || !isFromStranger(employee, event)) return undefined;
    const onTheirWay = [...this.arriving]
      .filter(([key]) => key.startsWith(`${employee.id} `))
      .reduce((sum, [, size]) => sum + size, 0);
    return strangersLimitPassed(employee, onTheirWay + bytes, event.at);
  }

  /** Says that somebody is there to read a conversation again. */
  async open(employee: string, address: Address, person: string): Promise<void> {
    const emit = startChain(
      employee,
      { kind: 'person', person },
      traceIdFrom(),
      tickOf(this.clock),
    );
    await this.append(emit('conversation.opened', { address }));
  }

  /** The event that a message would be, or the refusal that it would get. */
  toEvent(employee: Employee, arrival: Arrival): EventOf<'message.received'> {
    if (isTooLong(arrival.message.text)) {
      throw new Problem(413, `text is over the limit of ${MAX_TEXT_CHARACTERS} characters`);
    }
    checkRunning(employee);
    const tick = tickOf(this.clock);
    return receivedEvent(employee, arrival, tick, this.secrets.of(employee.config));
  }

  private count(senderKey: string): void {
    const waitMs = this.rateLimit.take(senderKey, this.clock.now());
    if (waitMs === undefined) return;
    throw new Problem(429, `A sender may send ${MESSAGES_PER_MINUTE} messages a minute`, {
      'retry-after': String(Math.ceil(waitMs / 1000)),
    });
  }

  /** Blobs are stored first, so that no event refers to one that is missing. */
  async append(event: LogEvent, blobs: Uploads['blobs'] = new Map()): Promise<number> {
    try {
      for (const [name, bytes] of blobs) await this.bodies.put(name, bytes);
      return await this.appender.append(event);
    } catch (err) {
      this.logger.warn({ err, traceId: event.traceId }, 'cannot take a message');
      throw logUnavailable(err);
    }
  }
}
