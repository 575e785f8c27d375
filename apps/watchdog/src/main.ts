import { reasonOf } from '@onduty/kernel';
import { run } from './run.js';

// Under `onduty start`, the channel to the parent closes however the parent ends.
for (const ending of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
  process.on(ending, () => process.exit(0));
}
if (process.send && !process.connected) process.exit(0);

try {
  await run(process.env);
} catch (error) {
  console.error(`watchdog: ${reasonOf(error)}`);
  process.exit(1);
}
