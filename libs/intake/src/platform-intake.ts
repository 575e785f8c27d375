import { Inject, Injectable } from '@nestjs/common';
import { MESSAGES_PER_MINUTE, type Inbound } from '@onduty/conversations';
import { inboundEvent } from '@onduty/employee';
import { entryOf, type Employee, type EventOf } from '@onduty/kernel';
import { tickOf, type Clock } from '@onduty/runtime';
import { CLOCK, KnownSecrets, LOGGER, RateLimit } from '@onduty/service';
import type { Logger } from 'pino';
import { z } from 'zod';
import { ConnectionLimit } from './connection-limit.js';
import { Intake } from './intake.js';
import { checkRunning, Roster } from './roster.js';
import { traceIdFrom } from './trace-id.js';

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
  async take(employeeId: string, channel: string, items: Inbound[]): Promise<void> {
    for (const item of items) {
      try {
        await this.takeOne(employeeId, channel, item);
      } catch (err) {
        this.logger.warn({ err, employee: employeeId, channel }, 'cannot take a message');
        // One whose ids cannot be stored would come again for ever, and hold up those behind it.
        if (!(err instanceof z.ZodError)) throw err;
      }
    }
  }

  private async takeOne(employeeId: string, channel: string, item: Inbound): Promise<void> {
    // Whether a leaving is kept depends on what they wrote, which may have come just before it.
    let employee = await this.roster[item.kind === 'leave' ? 'findLatest' : 'find'](employeeId);
    checkRunning(employee);
    if (item.kind === 'edit') {
      const sender = `${employeeId} ${channel} ${item.sender.id}`;
      if (this.editLimit.take(sender, this.clock.now()) !== undefined) return;
    }
    const read = () =>
      inboundEvent(
        employee,
        { channel, item, traceId: traceIdFrom() },
        tickOf(this.clock),
        this.secrets.of(employee.config),
      );

    let event = read();
    if (item.kind === 'message' && !item.sender.bot && event?.type !== 'message.received') {
      // They may have been admitted, or given their code, through another replica just now.
      employee = await this.roster.findLatest(employeeId);
      event = read();
    }
    if (event?.type === 'message.received') await this.store(employee, event);
    else if (event) await this.intake.append(event);
  }

  private async store(employee: Employee, event: EventOf<'message.received'>): Promise<void> {
    const { mode } = entryOf(employee.config.accounts, event.data.address.channel) ?? {};
    const passed = mode === 'connection' ? this.connectionLimit.pass(employee, event) : event;
    if (passed) await this.intake.store(employee, passed, { rateLimited: mode !== 'connection' });
  }
}
