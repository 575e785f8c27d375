// From the command until it is ready and until it has answered, with NATS and Postgres to start too.
import { SNAPSHOTS_BUCKET } from '@onduty/log';
import { flood } from '../support/load.js';
import { check, figure, secondsFor, show } from '../support/report.js';
import { streamState } from '../support/servers.js';

const READY_SECONDS = 10;

export async function measureRestart({ large }) {
  const installation = await large();
  await installation.start();
  await installation.settle();
  const { events, reminders } = await installation.holdings();
  console.log(`  with ${figure(events)} events, and ${figure(reminders)} open reminders`);
  await flood(installation, 1);
  show('stopped, with the snapshots saved', await secondsFor(() => installation.stop()), 's');

  const ready = await secondsFor(() => installation.start());
  const answered = ready + (await flood(installation, 1));
  const { bytes } = await streamState(installation.dataDir, `OBJ_${SNAPSHOTS_BUCKET}`);
  show('the snapshots', bytes / 2 ** 20, 'MB');
  check('ready', ready, 's', READY_SECONDS);
  check('the first reply', answered, 's', READY_SECONDS);
}
