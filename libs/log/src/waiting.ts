import { setTimeout as sleep } from 'node:timers/promises';
import { JetStreamApiError } from '@nats-io/jetstream';
import { ConnectionError, RequestError, TimeoutError } from '@nats-io/transport-node';
import { reasonOf } from '@onduty/kernel';
import type { Logger } from 'pino';

const RETRY_MS = 500;

/** The server's codes for a cluster that is not whole, or has no leader. */
const ELECTING = [10004, 10005, 10008, 10009, 10118];

/** What is wanted is not there yet, and should come by itself. */
export class NotReadyError extends Error {}

export interface Waiting {
  logger: Logger;
  /** Ends the wait, with the last failure. */
  signal?: AbortSignal;
  /** Hears each new reason, as the logger does. */
  onWaiting?: (reason: string) => void;
}

/** Tries again for as long as a server is starting or electing. A wrong password fails at once. */
export async function whenReady<Result>(
  attempt: () => Promise<Result>,
  { logger, signal, onWaiting }: Waiting,
): Promise<Result> {
  let told: string | undefined;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!passesByItself(error)) throw error;
      const reason = reasonOf(error);
      if (reason !== told) {
        logger.warn({ reason }, 'waiting to start');
        onWaiting?.(reason);
      }
      told = reason;
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {
        throw error;
      });
    }
  }
}

function passesByItself(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof JetStreamApiError) return ELECTING.includes(error.code);
  if (error instanceof AggregateError) return error.errors.some(passesByItself);
  const kinds = [NotReadyError, ConnectionError, RequestError, TimeoutError];
  if (kinds.some((kind) => error instanceof kind)) return true;
  // The network's own errors, such as a name that does not resolve yet.
  return 'syscall' in error || passesByItself(error.cause);
}
