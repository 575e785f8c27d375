// A new installation: turns a second, the time to a reply, and what a turn leaves behind.
import { flood, trickle } from '../support/load.js';
import { show } from '../support/report.js';
import { megabytes, startCpuMeter } from '../support/usage.js';

const WARM_UP = 3000;
const TURNS = 10_000;
const REPLIES = 200;
const REPLY_GAP_MS = 50;

export async function measureSpeed({ install, scaled }) {
  const installation = await install();
  await installation.start();
  await flood(installation, scaled(WARM_UP));
  await installation.settle();

  const turns = scaled(TURNS);
  const before = await installation.holdings();
  const used = startCpuMeter(installation.onduty);
  const seconds = await flood(installation, turns);
  await installation.settle();
  const cpu = used();
  const after = await installation.holdings();
  const perTurn = (name) => (after[name] - before[name]) / turns;
  show('turns a second', turns / seconds);
  show('CPU a turn, the service', cpu.service / turns, 'ms');
  show('CPU a turn, all processes', cpu.all / turns, 'ms');
  show('events a turn', perTurn('events'));
  show('synced commits a turn', perTurn('commits'));
  show('log a turn', perTurn('logBytes'), 'bytes');
  show('Postgres a turn', perTurn('postgresBytes'), 'bytes');

  const replies = await trickle(installation, Math.min(REPLIES, scaled(REPLIES)), REPLY_GAP_MS);
  const percentile = (share) => replies[Math.ceil(share * replies.length) - 1];
  await installation.settle();
  const { commits } = await installation.holdings();
  show('request to reply at 20 a second, p50', percentile(0.5), 'ms');
  show('request to reply at 20 a second, p99', percentile(0.99), 'ms');
  show('synced commits a turn at 20 a second', (commits - after.commits) / replies.length);
  show('memory, all processes', megabytes(installation.onduty).all, 'MB');
}
