// Employees to whom nobody speaks write nothing, and cost next to nothing.
import { setTimeout as sleep } from 'node:timers/promises';
import { check, figure, secondsFor, show } from '../support/report.js';
import { streamState } from '../support/servers.js';
import { megabytes, startCpuMeter } from '../support/usage.js';

const EMPLOYEES = 1000;
/** V8 compacts the heap of a process that has just gone quiet, which is a cost of starting. */
const CALM_DOWN_MS = 30_000;
/** Whatever is done from time to time is done at least once a minute. */
const WATCH_MS = 60_000;
const PERCENT_OF_A_CORE = 2;

export async function measureIdle({ install, scaled }) {
  const employees = scaled(EMPLOYEES);
  const installation = await install({ employees });
  const seconds = await secondsFor(() => installation.start());
  show(`ready with ${figure(employees)} employees`, seconds, 's');
  await installation.settle();

  const before = await streamState(installation.dataDir);
  await sleep(scaled(CALM_DOWN_MS));
  const used = startCpuMeter(installation.onduty);
  const watchMs = scaled(WATCH_MS);
  await sleep(watchMs);
  const cpu = used();
  const after = await streamState(installation.dataDir);

  check('commits while idle', after.last_seq - before.last_seq, '', 0);
  show('share of a core, the service', (100 * cpu.service) / watchMs, '%');
  check('share of a core, all processes', (100 * cpu.all) / watchMs, '%', PERCENT_OF_A_CORE);
  show('memory, all processes', megabytes(installation.onduty).all, 'MB');
}
