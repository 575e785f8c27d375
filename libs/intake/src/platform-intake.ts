import { Inject, Injectable } from '@nestjs/common';
import type { Inbound } from '@onduty/channels';
import { entryOf } from '@onduty/events';
import { momentOf } from '@onduty/runtime';
import { PLATFORM, type Platform } from '@onduty/service';
import { z } from 'zod';
import { traceIdFrom } from './incoming-message.js';
import { Intake } from './intake.js';
import { knownSecrets, type SecretsOf } from './masking.js';
import { inboundEvent } from './platform-events.js';
import { checkRunning, Roster } from './roster.js';

/** The way into the log for what a chat platform says, by webhook or by connection. */
@Injectable()
export class PlatformIntake {
  private readonly secretsOf: SecretsOf;

  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly intake: Intake,
    private readonly roster: Roster,
  ) {
    this.secretsOf = knownSecrets(platform);
  }

  /** Resolves once all that is to be kept is in the log, in its order. */
  async take(employeeId: string, channel: string, items: Inbound[]): Promise<void> {
    for (const item of items) {
      try {
        await this.takeOne(employeeId, channel, item);
      } catch (err) {
        this.platform.logger.warn({ err, employee: employeeId, channel }, 'cannot take a message');
        // One whose ids cannot be stored would come again for ever, and hold up those behind it.
        if (!(err instanceof z.ZodError)) throw err;
      }
    }
  }

  private async takeOne(employeeId: string, channel: string, item: Inbound): Promise<void> {
    let employee = await this.roster.find(employeeId);
    checkRunning(employee);
    const read = () =>
      inboundEvent(
        employee,
        { channel, item, traceId: traceIdFrom() },
        momentOf(this.platform.clock),
        this.secretsOf(employee.config),
      );

    let event = read();
    if (item.kind === 'message' && !item.sender.bot && event?.type !== 'message.received') {
      // They may have been admitted, or given their code, through another replica just now.
      employee = await this.roster.findLatest(employeeId);
      event = read();
    }
    // A connection has no 429: to refuse one sender is to lose their words, or to stop for everyone.
    const rateLimited = entryOf(employee.config.accounts, channel)?.mode !== 'connection';
    if (event?.type === 'message.received')
      await this.intake.store(employee, event, { rateLimited });
    else if (event) await this.intake.append(event);
  }
}
