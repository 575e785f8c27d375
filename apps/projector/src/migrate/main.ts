import { readSettings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import { createLogger, lifetime } from '@onduty/service';
import { migrate } from './migrate.js';

const { ended, fail: onFatal } = lifetime();
const interrupted = ended.then(() => Promise.reject(new Error('Interrupted.')));

try {
  const settings = readSettings(process.env);
  const logger = createLogger('migrate', settings);
  await Promise.race([migrate({ settings, logger, onFatal }), interrupted]);
  process.exit(0);
} catch (error) {
  console.error(`migrate: ${reasonOf(error)}`);
  process.exit(1);
}
