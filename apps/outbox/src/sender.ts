import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { localChannel, webhookChannel, type Channel } from '@onduty/channels';
import type { ChannelName, LogEvent } from '@onduty/events';
import { momentOf } from '@onduty/runtime';
import { PLATFORM, type Platform } from '@onduty/service';
import { isHired, type EmployeeState } from '@onduty/state';
import { Histogram } from 'prom-client';
import { deliveryFor, outcomeOf, type Attempt } from './attempts.js';

/** Makes the attempts that the log has recorded. */
@Injectable()
export class Sender implements OnApplicationShutdown {
  private readonly channels: Record<ChannelName, Channel>;
  private readonly lateness: Histogram;

  constructor(@Inject(PLATFORM) private readonly platform: Platform) {
    const { env, clock, broker, metrics } = platform;
    this.channels = {
      webhook: webhookChannel({ env, now: () => clock.now() }),
      local: localChannel(broker.connection),
    };
    this.lateness = new Histogram({
      name: 'onduty_reminder_lateness_seconds',
      help: 'From when a reminder was due until its channel confirmed it',
      buckets: [0.1, 0.5, 1, 5, 30, 300, 3600],
      registers: [metrics],
    });
  }

  async send(attempt: Attempt, state: EmployeeState): Promise<LogEvent[]> {
    const { clock, logger } = this.platform;
    const delivery = deliveryFor(state, attempt, clock.now());
    if (!delivery || !isHired(state)) return [];
    if ('outcome' in delivery) return [outcomeOf(attempt, delivery, momentOf(clock))];

    const dueAt = state.outbox.messages.get(delivery.id)?.dueAt;
    const result = await this.channels[delivery.address.channel].send(delivery, state.config);
    if (result.outcome !== 'confirmed') {
      const { employee, traceId, id: messageId } = delivery;
      logger.warn({ employee, traceId, messageId, ...result }, 'a message was not confirmed');
    } else if (dueAt !== undefined) {
      this.lateness.observe((clock.now() - Date.parse(dueAt)) / 1000);
    }
    return [outcomeOf(attempt, result, momentOf(clock))];
  }

  onApplicationShutdown(): void {
    for (const channel of Object.values(this.channels)) channel.close?.();
  }
}
