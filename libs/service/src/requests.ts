import { Transport, type NatsOptions } from '@nestjs/microservices';
import { requiredSetting, type Settings } from '@onduty/config';
import { connectionOptions } from '@onduty/log';

/** The account in which services meet workers. */
export function workUrlIn(settings: Settings): string {
  return settings.ONDUTY_WORK_NATS_URL ?? requiredSetting(settings, 'ONDUTY_NATS_URL');
}

/** Nest's request-reply over NATS, on which the replicas of a service share one queue. */
export function requestTransport(settings: Settings, queue?: string): Required<NatsOptions> {
  const connection = connectionOptions(requiredSetting(settings, 'ONDUTY_NATS_URL'));
  return { transport: Transport.NATS, options: { ...connection, queue } };
}
