import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { buttonsFor } from '@onduty/approvals';
import {
  Accounts,
  localChannel,
  relayedChannel,
  sendsOverConnection,
  traitsOf,
  webhookChannel,
  webhookEndpoint,
  webhookHttp,
} from '@onduty/channels';
import { expandReferences } from '@onduty/config';
import {
  deliveryFor,
  outcomeOf,
  sendWithFile,
  type Channel,
  type Delivery,
  type FindResult,
  type Outgoing,
  type SendAttempt,
  type SendResult,
} from '@onduty/delivery';
import {
  isHired,
  mustGet,
  reasonOf,
  type Address,
  type Employee,
  type EmployeeConfig,
  type EmployeeState,
  type LogEvent,
} from '@onduty/kernel';
import { Broker, type BlobStore } from '@onduty/log';
import { tickOf, type Clock } from '@onduty/runtime';
import { BODIES, CLOCK, ENV, LOGGER } from '@onduty/service';
import type { Logger } from 'pino';
import { Counter, Histogram, Registry } from 'prom-client';
import { SendLimiter } from './send-limiter.js';

/** Makes the attempts that the log has recorded. */
@Injectable()
export class Sender implements OnApplicationShutdown {
  readonly accounts: Accounts;
  private readonly http = webhookHttp();
  private readonly webhooks = new WeakMap<EmployeeConfig, Channel>();
  private readonly paces = new Map<string, SendLimiter>();
  private readonly lateness: Histogram;
  private readonly outcomes: Counter;

  constructor(
    @Inject(ENV) private readonly env: NodeJS.ProcessEnv,
    @Inject(CLOCK) private readonly clock: Clock,
    @Inject(LOGGER) private readonly logger: Logger,
    metrics: Registry,
    private readonly broker: Broker,
    @Inject(BODIES) private readonly bodies: BlobStore,
  ) {
    this.accounts = new Accounts({ expand: this.expand, now: this.now });
    this.lateness = new Histogram({
      name: 'onduty_reminder_lateness_seconds',
      help: 'From when a reminder was due until its channel confirmed it',
      buckets: [0.1, 0.5, 1, 5, 30, 300, 3600],
      registers: [metrics],
    });
    this.outcomes = new Counter({
      name: 'onduty_sends_total',
      help: 'Attempts to send, by channel and by what came of them',
      labelNames: ['channel', 'outcome'],
      registers: [metrics],
    });
  }

  async send(attempt: SendAttempt, state: EmployeeState): Promise<LogEvent[]> {
    const { clock, logger } = this;
    const delivery = deliveryFor(state, attempt, clock.now(), buttonsFor);
    if (!delivery || !isHired(state)) return [];
    if ('outcome' in delivery) return [outcomeOf(attempt, delivery, tickOf(clock))];

    const { messageId, as } = attempt.attempted.data;
    const message = mustGet(state.outbox.messages, messageId, 'message');
    const { dueAt, pace, transit } = message;
    const result = await this.make(
      state,
      delivery,
      message,
      as === 'look_up' ? transit?.doubt?.since : undefined,
    );

    const { employee, traceId, address } = delivery;
    this.outcomes.inc({ channel: address.channel, outcome: result.outcome });
    if (result.outcome !== 'confirmed') {
      logger.warn({ employee, traceId, messageId, ...result }, 'a message was not confirmed');
    } else if (dueAt !== undefined && pace === 'now' && attempt.isLastPiece) {
      // Any other pace may wait for the morning, which is no fault.
      this.lateness.observe((clock.now() - Date.parse(dueAt)) / 1000);
    }
    return [outcomeOf(attempt, result, tickOf(clock))];
  }

  onApplicationShutdown(): void {
    this.http.close();
  }

  private async make(
    state: Employee,
    delivery: Delivery,
    message: Outgoing,
    lookSince: number | undefined,
  ): Promise<SendResult | FindResult> {
    let channel: Channel;
    try {
      channel = await this.channelTo(state, delivery.address);
    } catch (error) {
      // Not final: the message goes out once the configuration is mended.
      return { outcome: 'not_sent', reason: reasonOf(error) };
    }

    if (lookSince !== undefined) {
      return (
        channel.findSent?.(delivery, lookSince) ?? { outcome: 'unknown', reason: 'cannot look' }
      );
    }
    const retryAfterMs = this.waitFor(state, delivery.address);
    if (retryAfterMs !== undefined)
      return { outcome: 'not_sent', reason: "paced to the channel's rate limit", retryAfterMs };
    const traits = traitsOf(state.config, delivery.address);
    return sendWithFile(delivery, message, { channel, traits, blobs: this.bodies });
  }

  channelTo({ id, config }: Employee, address: Address): Channel | Promise<Channel> {
    if (address.channel === 'local') return localChannel(this.broker.connection);
    if (sendsOverConnection(config, address.channel)) return relayedChannel(this.broker.connection);
    if (address.channel !== 'webhook') return this.accounts.channel(id, config, address);

    const webhook =
      this.webhooks.get(config) ??
      webhookChannel(webhookEndpoint(config.channels.webhook, this.expand), this.http, this.now);
    this.webhooks.set(config, webhook);
    return webhook;
  }

  /** The log paces each conversation. This is the limit over all of an account's. */
  private waitFor({ id, config }: Employee, address: Address): number | undefined {
    const { perSecond } = traitsOf(config, address);
    if (perSecond === Infinity) return undefined;

    const robot = address.channel === 'robot' ? address.conversation : '';
    const account = `${id} ${address.channel} ${robot}`;
    const pace = this.paces.get(account) ?? new SendLimiter(perSecond);
    this.paces.set(account, pace);
    return pace.take(this.now());
  }

  private readonly expand = (text: string) => expandReferences(text, this.env);
  private readonly now = () => this.clock.now();
}
