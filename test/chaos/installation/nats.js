import { randomInt, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { STREAM } from '@onduty/log';
import { accountsFor, LOG_ACCOUNT } from '../../../libs/embedded/dist/nats-accounts.js';
import { natsServer } from '../../../libs/embedded/dist/programs/nats-server.js';
import { obtain } from '../../../libs/embedded/dist/programs/obtain.js';
import { readProgramSettings } from '../../../libs/embedded/dist/programs/settings.js';
import { runProgram, until } from '../../support/processes.js';
import { Supervised } from './supervised.js';

/** Below the range of outgoing connections, one of which could take a port during a restart. */
const PORTS = [10_000, 19_900];
const STAGGER_MS = 1000;

/** Configures a cluster that syncs every write, with the accounts that an installation has. */
export async function createNats({ home, storeDir, logDir, size, binary }) {
  const program = await obtain(
    natsServer,
    readProgramSettings(binary && { ONDUTY_NATS_SERVER: binary }),
  );
  const [log, work, pool] = ['onduty', 'coordinator', 'pool'].map((user) => ({
    user,
    password: randomUUID(),
  }));
  const firstPort = randomInt(...PORTS);
  const places = Array.from({ length: size }, (_, n) => {
    const [client, route, monitor] = [0, 1, 2].map((k) => `127.0.0.1:${firstPort + 3 * n + k}`);
    return { name: `nats-${n + 1}`, client, route, monitor };
  });

  async function createNode({ name, client, route, monitor }) {
    const routes = places.map((place) => `nats://${place.route}`);
    const config = {
      server_name: name,
      listen: client,
      http: monitor,
      max_payload: 8 * 1024 * 1024,
      jetstream: { store_dir: join(storeDir, name), sync_interval: 'always' },
      cluster: size > 1 ? { name: 'onduty', listen: route, routes } : undefined,
      accounts: accountsFor({ log, work, pools: new Map([['default', pool]]) }),
    };
    const file = join(home, `${name}.conf`);
    await writeFile(file, JSON.stringify(config, null, 2));
    const node = new Supervised({
      name,
      role: 'nats',
      logDir,
      run: (options) =>
        runProgram([program.path, '--config', file], { ...options, env: program.env }),
      hear: (line) => line.includes('Server is ready'),
    });
    return Object.assign(node, { monitor });
  }

  const nodes = await Promise.all(places.map(createNode));
  const urlFor = ({ user, password }) =>
    places.map(({ client }) => `nats://${user}:${password}@${client}`).join(',');
  return {
    nodes,
    env: {
      ONDUTY_NATS_URL: urlFor(log),
      ONDUTY_WORK_NATS_URL: urlFor(work),
      ONDUTY_WORKER_NATS_URL: urlFor(pool),
      ONDUTY_LOG_REPLICAS: size,
    },
    version: async () => (await ask(nodes[0], '/varz')).version,
    async start() {
      // Started at the same instant, 2.10 may leave a node out of the cluster for good.
      for (const node of nodes) await node.start().then(() => sleep(STAGGER_MS));
      if (size > 1) await until('a whole cluster', () => isWhole(nodes), 30);
    },
    /** The node that says that it leads the log's stream, if any does. */
    async leader() {
      const claims = await Promise.all(nodes.map(leadsTheLog));
      return nodes[claims.indexOf(true)];
    },
  };
}

async function isWhole(nodes) {
  const reports = await Promise.all(nodes.map((node) => ask(node, '/jsz')));
  return reports.some((report) => report?.meta_cluster?.replicas?.length === nodes.length - 1);
}

async function leadsTheLog(node) {
  const report = await ask(node, `/jsz?acc=${LOG_ACCOUNT}&streams=true`);
  const stream = report?.account_details?.[0]?.stream_detail?.find(({ name }) => name === STREAM);
  return stream?.cluster?.leader === node.name;
}

/** Undefined when it is down or frozen. */
function ask({ monitor, ready }, path) {
  if (!ready) return undefined;
  return fetch(`http://${monitor}${path}`, { signal: AbortSignal.timeout(1000) })
    .then((response) => response.json())
    .catch(() => undefined);
}
