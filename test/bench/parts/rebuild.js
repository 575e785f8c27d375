// Reading the whole log costs in proportion to it: into Postgres, and into the state.
import { check, figure, secondsFor, show } from '../support/report.js';
import { cpuMs, cpuMsOfCommands } from '../support/usage.js';

/** For an event of a log that is ten times as long. Quadratic work would make it 10. */
const RATIO = 1.25;

/** `onduty rebuild`, with the servers that it starts. */
async function rebuild(installation) {
  let seconds;
  const cpu = await cpuMsOfCommands(async () => {
    seconds = await secondsFor(() => installation.command('rebuild'));
  });
  return { seconds, cpu };
}

/** `onduty start` with no snapshot, until it is ready. */
async function replay(installation) {
  const seconds = await secondsFor(() => installation.start());
  const cpu = cpuMs(installation.onduty).all;
  await installation.stop();
  return { seconds, cpu };
}

export async function measureRebuild({ install, large, reminders }) {
  const empty = await install();
  const sizes = [await install({ reminders: Math.ceil(reminders / 10) }), await large()];

  for (const read of [rebuild, replay]) {
    // Starting the processes would weigh more on the short log, and flatter the long one.
    const overhead = await read(empty);
    show(`${read.name} of an empty log`, overhead.seconds, 's');

    const perEvent = [];
    for (const installation of sizes) {
      const { seconds, cpu } = await read(installation);
      perEvent.push(Math.max(0, cpu - overhead.cpu) / installation.history);
      show(`${read.name} of ${figure(installation.history)} events`, seconds, 's');
      show('  CPU an event', 1000 * perEvent.at(-1), 'µs');
    }
    const [short, long] = perEvent;
    check(`CPU an event of a ${read.name}, long log to short`, long / short, 'times', RATIO);
  }
}
