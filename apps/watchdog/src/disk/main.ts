// Runs beside a NATS server, and is given the folder in which that stores.
import { readSettings, requiredSetting } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { Broker, monitorDisk, whenReady } from '@onduty/log';
import { createLogger } from '@onduty/service/logger';

for (const ending of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(ending, () => process.exit(0));

try {
  const [dir] = process.argv.slice(2);
  if (dir === undefined) throw new Error('Name the folder in which NATS stores, such as /data.');
  const settings = readSettings(process.env);
  const logger = createLogger('disk', settings);
  const url = requiredSetting(settings, 'ONDUTY_NATS_URL');
  const broker = await whenReady(() => Broker.connect(url, logger), { logger });
  logger.info({ dir }, 'watching');
  await monitorDisk({ dir, broker, say: (line) => logger.warn(line) });
} catch (error) {
  console.error(`disk: ${reasonOf(error)}`);
  process.exit(1);
}
