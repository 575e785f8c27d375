// How the state divides among replicas, and how long a dead one's shards go unserved. The service
// is the scheduler, which saves no snapshots, so every takeover has the same tail to fold.
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { loadEmployee } from '@onduty/config';
import { startNats } from '@onduty/embedded';
import { blobStore, Broker, openLog, SNAPSHOTS_BUCKET } from '@onduty/log';
import { snapshotsIn } from '@onduty/runtime';
import { until } from '../../support/processes.js';
import { createSite } from '../../support/site.js';
import { check, figure, secondsFor, show } from '../support/report.js';
import { logger } from '../support/servers.js';
import { startCpuMeter, sum } from '../support/usage.js';
import { writeWorkforce } from '../support/workforce.js';

const SHARDS = 16;
const EMPLOYEES = 10_000;
const REMINDERS_EACH = 50;
const PERCENT_OF_ONE = 35;
const TAKEOVER_SECONDS = 10;
const PATIENCE_SECONDS = 600;
const NODE_FLAGS = ['--expose-gc', '--import', import.meta.resolve('../support/heap-probe.js')];

export async function measureReplicas({ scaled }) {
  const site = await createSite([]);
  const nats = await startNats({ dataDir: site.env.ONDUTY_DATA_DIR, report: console.error });
  const broker = await Broker.connect(nats.url, logger);
  site.env.ONDUTY_NATS_URL = nats.url;
  const cluster = new Cluster(site);
  try {
    await measure(site, cluster, broker, scaled(EMPLOYEES));
  } finally {
    await Promise.all(cluster.replicas.map(({ child }) => child.kill()));
    await broker.close();
    await nats.stop();
    await site.close();
  }
}

async function measure(site, cluster, broker, employees) {
  const log = await openLog(broker, { shards: SHARDS, replicas: 1 }, logger);
  const idle = await cluster.add();
  await cluster.untilServed();
  const emptyBytes = await idle.heldBytes();
  await cluster.remove(idle, 'SIGTERM');
  const stateOf = async (replica) => ((await replica.heldBytes()) - emptyBytes) / 2 ** 20;

  await site.writeEmployee('model', { outbox: { quietHours: false } });
  const { config } = await loadEmployee(join(site.env.ONDUTY_EMPLOYEES_DIR, 'model'));
  const snapshots = snapshotsIn(blobStore(broker, SNAPSHOTS_BUCKET, 1), log.incarnation);
  const workforce = { config, employees, remindersEach: REMINDERS_EACH };
  const { reminders, events, snapshotBytes } = await writeWorkforce(log, snapshots, workforce);
  console.log(
    `  with ${figure(employees)} employees, ${figure(reminders)} open reminders and ${figure(events)} events`,
  );
  show('the snapshots', snapshotBytes / 2 ** 20, 'MB');
  show('the heap of a replica with no employees', emptyBytes / 2 ** 20, 'MB');

  const start = await secondsFor(() => cluster.add().then(() => cluster.untilServed()));
  show('one replica starts, and serves every shard, in', start, 's');
  const [first] = cluster.replicas;
  const whole = await stateOf(first);
  show('its state', whole, 'MB');

  await Promise.all([cluster.add(), cluster.add(), cluster.add()]);
  await cluster.untilServed();
  const largest = Math.max(...(await Promise.all(cluster.replicas.map(stateOf))));
  show('the largest state of four replicas', largest, 'MB');
  check("  of one replica's", (100 * largest) / whole, '%', PERCENT_OF_ONE);

  await cluster.untilServed();
  const meters = cluster.replicas.slice(1).map(({ child }) => startCpuMeter(child));
  const takeover = await secondsFor(async () => {
    await cluster.remove(first, 'SIGKILL');
    await cluster.untilServed();
  });
  check("a killed replica's shards are served again after", takeover, 's', TAKEOVER_SECONDS);
  show('  CPU of the busiest survivor', Math.max(...meters.map((used) => used().all)) / 1000, 's');
  show('  load average', loadavg()[0], '', `on ${availableParallelism()} cores`);

  await Promise.all([cluster.add(), cluster.add()]);
  await cluster.untilServed();
  console.log(`  five replicas serve ${cluster.shares().join(', ')} shards`);
}

/** Replicas of the scheduler, and which of them last said that it serves each shard. */
class Cluster {
  replicas = [];
  #servers = new Map();

  constructor(site) {
    this.site = site;
  }

  async add() {
    let heldBytes;
    const replica = {
      heldBytes() {
        heldBytes = undefined;
        replica.child.signal('SIGUSR2');
        return until('a measure of the heap', () => heldBytes, PATIENCE_SECONDS);
      },
    };
    const onLine = (line) => {
      const said = line.startsWith('{') ? JSON.parse(line) : {};
      heldBytes = said.heldBytes ?? heldBytes;
      if (said.level === 'warn' || said.level === 'error') console.error(line);
      if (said.msg === 'serving the shard') this.#servers.set(said.shard, replica);
    };
    replica.child = await this.site.serve('scheduler', [], { nodeFlags: NODE_FLAGS, onLine });
    this.replicas.push(replica);
    return replica;
  }

  async remove(replica, signal) {
    this.replicas = this.replicas.filter((one) => one !== replica);
    replica.child.signal(signal);
    await replica.child.exited;
  }

  shares() {
    const servers = [...this.#servers.values()];
    return this.replicas.map((replica) => servers.filter((one) => one === replica).length);
  }

  /** Every shard, and evenly. */
  untilServed() {
    const isServed = () => {
      const shares = this.shares();
      return sum(shares) === SHARDS && Math.max(...shares) - Math.min(...shares) <= 1;
    };
    return until('every shard served', isServed, PATIENCE_SECONDS);
  }
}
