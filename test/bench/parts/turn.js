// What a turn costs with ten times the history and ten times the open reminders.
import { flood } from '../support/load.js';
import { check, figure, show } from '../support/report.js';
import { query } from '../support/servers.js';
import { megabytes, startCpuMeter, sum } from '../support/usage.js';

const WARM_UP = 3000;
const ROUNDS = 6;
const TURNS_A_ROUND = 2000;
const RATIO = 1.25;

export async function measureTurn({ install, large, reminders, scaled }) {
  const [warmUp, round] = [scaled(WARM_UP), scaled(TURNS_A_ROUND)];
  const turns = ROUNDS * round;
  // Turns add to the history, so the small one reaches its tenth half way through the rounds.
  const head = Math.max(0, Math.ceil(reminders / 10 - warmUp - turns / 2));
  const pair = [await install({ reminders: head }), await large()];
  for (const installation of pair) await warm(installation, warmUp);

  // They take turns, so that a machine whose speed drifts treats them alike. The meters run
  // throughout, and so count what is done in the background too.
  const runs = [];
  for (const installation of pair) {
    const before = await installation.holdings();
    runs.push({ installation, before, used: startCpuMeter(installation.onduty), seconds: [] });
  }
  for (let n = 0; n < ROUNDS; n++) {
    for (const { installation, seconds } of n % 2 === 0 ? runs : runs.toReversed()) {
      seconds.push(await flood(installation, round));
      await installation.settle();
    }
  }

  const costs = runs.map(({ used, seconds }) => ({ ...used(), seconds: sum(seconds) }));
  for (const [index, { installation, before }] of runs.entries()) {
    const after = await installation.holdings();
    const range = (name) => `${figure(before[name])} to ${figure(after[name])}`;
    const memory = megabytes(installation.onduty);
    console.log(`  with ${range('events')} events, and ${range('reminders')} open reminders`);
    show('  turns a second', turns / costs[index].seconds);
    show('  CPU a turn, the service', costs[index].service / turns, 'ms');
    show('  CPU a turn, all processes', costs[index].all / turns, 'ms');
    show('  memory, the service', memory.service, 'MB');
    show('  memory, all processes', memory.all, 'MB');
    show('  log an event', after.logBytes / after.events, 'bytes');
    show('  Postgres an event', after.postgresBytes / after.events, 'bytes');
  }
  const ratio = (name) => costs[1][name] / costs[0][name];
  check('time a turn, large to small', ratio('seconds'), 'times', RATIO);
  check('CPU a turn of the service, large to small', ratio('service'), 'times', RATIO);
  check('CPU a turn of all processes, large to small', ratio('all'), 'times', RATIO);
}

async function warm(installation, turns) {
  await installation.start();
  await installation.settle();
  // A database that had grown over weeks would have done this along the way.
  await query(installation.dataDir, 'VACUUM ANALYZE');
  await query(installation.dataDir, 'CHECKPOINT');
  await flood(installation, turns);
  await installation.settle();
}
