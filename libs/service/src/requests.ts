import { Transport, type NatsOptions } from '@nestjs/microservices';
import { requiredSetting } from '@onduty/config';
import { connectionOptions } from '@onduty/log';
import type { Platform } from './platform.js';

/** Nest's request-reply over NATS, on which the replicas of a service share one queue. */
export function requestTransport({ settings }: Platform, queue?: string): Required<NatsOptions> {
  const connection = connectionOptions(requiredSetting(settings, 'ONDUTY_NATS_URL'));
  return { transport: Transport.NATS, options: { ...connection, queue } };
}
