import { ServerNats, type MessageHandler } from '@nestjs/microservices';
import type { Settings } from '@onduty/config';
import { connectionOptions } from '@onduty/log';
import { workUrlIn } from '@onduty/service';

export const WORKERS = Symbol('Workers');

/** Nest's request-reply, in the account for work. */
export class WorkersServer extends ServerNats {
  override transportId = WORKERS;

  constructor(settings: Settings) {
    super({ ...connectionOptions(workUrlIn(settings)), queue: 'coordinator' });
  }

  /** Nest offers every server the handlers that name no transport, such as another service's. */
  override addHandler(pattern: unknown, handler: MessageHandler): void {
    if (String(pattern).startsWith('onduty.work.')) super.addHandler(pattern, handler);
  }
}
