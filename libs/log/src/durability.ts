import { jetstreamManager } from '@nats-io/jetstream';
import { Http } from '@onduty/net';
import { z } from 'zod';
import type { Broker } from './broker.js';
import { STREAM, streamInfo } from './stream.js';

/** How an acknowledged commit survives a power cut, if it does. */
export type Durability = 'replicated' | 'synced' | 'neither' | 'unknown';

export interface DurabilitySettings {
  ONDUTY_LOG_REPLICAS: number;
  ONDUTY_NATS_MONITORING_URL?: string;
}

const STANDARD_PORTS = { client: '4222', monitoring: '8222' };
const ANSWER_WITHIN_MS = 1000;

const Varz = z.object({
  server_id: z.string(),
  jetstream: z.object({ config: z.object({ sync_always: z.boolean().default(false) }) }),
});

export class NotDurableError extends Error {
  constructor() {
    super(
      'This NATS neither syncs nor replicates the log, so a power cut would lose messages that ' +
        'it has acknowledged. Start it with jetstream { sync_interval: always }, or keep the log ' +
        'on a cluster, with ONDUTY_LOG_REPLICAS=3.',
    );
  }
}

/** Of the log that is there, or else of the one that these settings would make. */
export async function durabilityOf(
  broker: Broker,
  settings: DurabilitySettings,
): Promise<Durability> {
  const stream = await streamInfo(await jetstreamManager(broker.connection), STREAM);
  if ((stream?.config.num_replicas ?? settings.ONDUTY_LOG_REPLICAS) > 1) return 'replicated';

  // A client is not told whether the server syncs. Only the monitoring port says so.
  const { ONDUTY_NATS_MONITORING_URL: given } = settings;
  const url = given ?? standardMonitoringUrl(broker.connection.getServer());
  const varz = url === undefined ? undefined : await varzAt(url).catch(() => undefined);
  if (!varz) return 'unknown';
  const isAnotherServer =
    given === undefined && varz.server_id !== broker.connection.info?.server_id;
  if (isAnotherServer) return 'unknown';
  return varz.jetstream.config.sync_always ? 'synced' : 'neither';
}

/** A server on the standard port for clients is likely to have the standard one for monitoring. */
export function standardMonitoringUrl(server: string): string | undefined {
  const url = URL.parse(`http://${server}`);
  if (url?.port !== STANDARD_PORTS.client) return undefined;
  url.port = STANDARD_PORTS.monitoring;
  return url.origin;
}

/** Through no proxy, like the connection to NATS. */
async function varzAt(base: string): Promise<z.infer<typeof Varz> | undefined> {
  const url = new URL('varz', base.endsWith('/') ? base : `${base}/`);
  const response = await new Http({ timeoutMs: ANSWER_WITHIN_MS, direct: true }).request(url);
  return 'outcome' in response ? undefined : Varz.parse(JSON.parse(response.body));
}
