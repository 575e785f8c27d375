import { join } from 'node:path';
import type { Settings } from '@onduty/config';
import { startNats, type ServerOptions } from '@onduty/embedded';
import { reasonOf } from '@onduty/kernel';
import { Broker, monitorDisk } from '@onduty/log';
import { createLogger } from '@onduty/service/logger';
import { keepAlive, type SupervisedServer, type SupervisorOptions } from './keep-alive.js';

/** The embedded NATS, with the monitor of its disk. */
export async function keepNatsAlive(
  settings: Settings,
  options: ServerOptions,
  keeping: SupervisorOptions,
): Promise<SupervisedServer> {
  const { say } = keeping;
  const server = await keepAlive('NATS', () => startNats(options), keeping);
  const stopping = new AbortController();

  async function monitor(): Promise<void> {
    const logger = createLogger('disk', { ...settings, ONDUTY_LOG_LEVEL: 'silent' });
    const broker = await Broker.connect(server.url, logger);
    const dir = join(options.dataDir, 'nats');
    await monitorDisk({ dir, broker, say, signal: stopping.signal }).finally(() => broker.close());
  }
  const monitoring = monitor().catch((error: unknown) => {
    say(`The disk of NATS is no longer monitored: ${reasonOf(error)}`);
  });

  return {
    url: server.url,
    async stop() {
      stopping.abort();
      await monitoring;
      await server.stop();
    },
  };
}
