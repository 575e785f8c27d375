import { Inject, Injectable } from '@nestjs/common';
import {
  isAddressed,
  isRedelivery,
  messageIdentity,
  MESSAGES_PER_MINUTE,
  quotedLine,
  type Inbound,
  type InboundMessage,
} from '@onduty/conversations';
import { inboundEvent } from '@onduty/employee';
import { entryOf, reasonOf, type Employee, type EventOf, type Received } from '@onduty/kernel';
import { tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, KnownSecrets, LOGGER, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { ConnectionLimit } from './connection-limit.js';
import { fetchExpiring, type Download } from './expiring-files.js';
import { Intake } from './intake.js';
import { checkRunning, Roster } from './roster.js';
import { traceIdFrom } from './trace-id.js';
import { bytesIn, type Uploads } from './uploads.js';

/** The account on which something was said. */
interface Source {
  fetchQuoted?(message: InboundMessage): Promise<InboundMessage>;
  download?: Download;
}

/** The way into the log for what a chat platform says, by webhook or by connection. */
@Injectable()
export class PlatformIntake {
  private readonly connectionLimit = new ConnectionLimit();
  private readonly editLimit = new RateLimit(MESSAGES_PER_MINUTE);

  constructor(
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly secrets: KnownSecrets,
    private readonly intake: Intake,
    private readonly roster: Roster,
  ) {}

  /** Resolves once all that is to be kept is in the log, in its order. */
  async take(employeeId: string, channel: string, items: Inbound[], source: Source): Promise<void> {
    for (const item of items) {
      try {
        await this.takeOne(employeeId, channel, item, source);
      } catch (err) {
        this.logger.warn({ err, employee: employeeId, channel }, 'cannot take a message');
        // One whose ids cannot be stored would come again for ever, and hold up those behind it.
        if (!(err instanceof z.ZodError)) throw err;
      }
    }
  }

  private async takeOne(
    employeeId: string,
    channel: string,
    item: Inbound,
    source: Source,
  ): Promise<void> {
    // Whether a leaving is kept depends on what they wrote, which may have come just before it.
    let employee = await this.roster[item.kind === 'leave' ? 'findLatest' : 'find'](employeeId);
    checkRunning(employee);
    if (item.kind === 'edit') {
      const sender = `${employeeId} ${channel} ${item.sender.id}`;
      if (this.editLimit.take(sender, this.clock.now()) !== undefined) return;
    }
    const read = (said = item) =>
      inboundEvent(
        employee,
        { channel, item: said, traceId: traceIdFrom() },
        tickOf(this.clock),
        this.secrets.of(employee.config),
      );

    let event = read();
    if (item.kind === 'message' && !item.sender.bot && event?.type !== 'message.received') {
      // They may have been admitted, or given their code, through another replica just now.
      employee = await this.roster.findLatest(employeeId);
      event = read();
    }
    if (
      item.kind === 'message' &&
      event?.type === 'message.received' &&
      source.fetchQuoted &&
      isWorthFetching(employee, event)
    ) {
      const whole = await source.fetchQuoted(item).catch((error: unknown) => {
        const where = { employee: employeeId, channel };
        this.logger.warn({ ...where, reason: reasonOf(error) }, 'cannot fetch a quoted message');
        return item;
      });
      if (whole !== item) event = read(whole);
    }
    if (event?.type === 'message.received') await this.store(employee, event, source);
    else if (event) await this.intake.append(event);
  }

  private async store(employee: Employee, event: Received, source: Source): Promise<void> {
    const { mode } = entryOf(employee.config.accounts, event.data.address.channel) ?? {};
    const passed = mode === 'connection' ? this.connectionLimit.pass(employee, event) : event;
    if (!passed) return;

    const files = await this.expiringFiles(employee, passed, source);
    const data = { ...passed.data, ...(files && { attachments: files.attachments }) };
    const options = { rateLimited: mode !== 'connection', blobs: files?.blobs };
    await this.intake.store(employee, { ...passed, data }, options);
  }

  /** A message whose files cannot be had, or kept, is taken without them. */
  private async expiringFiles(
    employee: Employee,
    event: Received,
    source: Source,
  ): Promise<Uploads | undefined> {
    const { address, externalId, attachments } = event.data;
    if (!attachments?.some(({ expires }) => expires)) return undefined;
    if (isRedelivery(employee.inbox, messageIdentity(address, externalId), event.at))
      return undefined;

    const files = await fetchExpiring(attachments, async (ref, options) =>
      source.download?.(ref, options).catch((error: unknown) => {
        const where = { employee: employee.id, channel: address.channel };
        this.logger.warn({ ...where, reason: reasonOf(error) }, 'cannot fetch a file');
        return undefined;
      }),
    );
    return this.intake.limitPassed(employee, event, bytesIn(files.blobs)) ? undefined : files;
  }
}

/** Not for a group's own talk, a repeat, or an answer to words that the employee still has. */
function isWorthFetching(employee: Employee, message: EventOf<'message.received'>): boolean {
  const { address, externalId, urgent } = message.data;
  return (
    !urgent &&
    isAddressed(employee, message) &&
    quotedLine(employee, message) === undefined &&
    !isRedelivery(employee.inbox, messageIdentity(address, externalId), message.at)
  );
}
