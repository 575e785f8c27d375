import { setTimeout as sleep } from 'node:timers/promises';
import type { NatsConnection } from '@nats-io/transport-node';
import type { Logger } from 'pino';

/** Only the cluster's leader answers this without an error, and every account may ask it. */
const ACCOUNT_INFO = '$JS.API.INFO';
const EVERY_MS = 2000;
/** Together they outlast an election, during which no other server would do better. */
const MOST_MISSES = 5;

/**
 * A server that has lost the rest of its cluster still answers pings, so the client would stay with
 * it while the others work. This moves the connection on, until that is closed.
 */
export async function leaveAnyMinority(connection: NatsConnection, logger: Logger): Promise<void> {
  let server: string | undefined;
  let misses = 0;
  while (!connection.isClosed()) {
    const pause = sleep(EVERY_MS, undefined, { ref: false });
    const [isReached] = await Promise.all([reachesLeader(connection), pause]);
    // The client, or a load balancer, may pick the same server again, whose misses then still count.
    const current = connection.info?.server_name ?? server;
    if (isReached || current !== server) misses = 0;
    if (!isReached) misses += 1;
    server = current;

    if (misses === MOST_MISSES) logger.warn({ server }, 'this server of NATS has no leader');
    if (misses >= MOST_MISSES) await connection.reconnect().catch(() => undefined);
  }
}

async function reachesLeader(connection: NatsConnection): Promise<boolean> {
  try {
    const reply = await connection.request(ACCOUNT_INFO, '', { timeout: EVERY_MS });
    return !('error' in reply.json<object>());
  } catch {
    return false;
  }
}
