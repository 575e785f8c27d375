import { randomInt } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { STREAM } from '@onduty/log';
import { LOG_ACCOUNT } from '../../../libs/embedded/dist/nats-accounts.js';
import { runProgram, until } from '../../support/processes.js';
import { Supervised } from './supervised.js';

/** Below the range of outgoing connections, one of which could take a port during a restart. */
const PORTS = [10_000, 19_900];
const STAGGER_MS = 1000;

export const nodeNames = (size) => Array.from({ length: size }, (_, n) => `nats-${n + 1}`);

/** A cluster with a release's own configuration and accounts. Each node stores in `<home>/<name>`. */
export function createNats({ home, logDir, network, size }) {
  const firstPort = randomInt(...PORTS);
  const places = nodeNames(size).map((name, n) => {
    const { address, wrapper } = network.host(name);
    const [client, route, monitor] = [0, 1, 2].map((k) => `${address}:${firstPort + 3 * n + k}`);
    const [storeDir, configFile] = [join(home, name), join(home, `${name}.conf`)];
    return { name, wrapper, client, route, monitor, storeDir, configFile };
  });
  let installed;

  function configOf({ name, client, route, monitor, storeDir }, { natsConfig }) {
    const routes = JSON.stringify(places.map((place) => `nats://${place.route}`));
    const cluster = `cluster { name: onduty, listen: ${route}, no_advertise: true, routes: ${routes} }`;
    const own = natsConfig
      .replace('port: 4222', `listen: ${client}`)
      .replace('127.0.0.1:8222', monitor)
      .replace('/data', JSON.stringify(storeDir));
    return [`server_name: ${name}`, own, size > 1 ? cluster : ''].join('\n');
  }

  const nodes = places.map(({ name, wrapper, monitor, storeDir, configFile }) => {
    const node = new Supervised({
      name,
      role: 'nats',
      logDir,
      run(options) {
        const { program, env } = installed;
        return runProgram([...wrapper, program.path, '--config', configFile], { ...options, env });
      },
      hear: (line) => line.includes('Server is ready'),
    });
    return Object.assign(node, { monitor, storeDir });
  });

  return {
    nodes,
    /** For the nodes that start from now on. */
    async install(program, release) {
      installed = { program, env: { ...program.env, ...release.passwords } };
      await writeFile(join(home, 'accounts.conf'), release.natsAccounts);
      for (const place of places) await writeFile(place.configFile, configOf(place, release));
    },
    /** Makes a URL for Compose's one server into a URL for each node. */
    rehost: (url) =>
      url.endsWith('@nats:4222')
        ? places.map(({ client }) => url.replace(/nats:4222$/, client)).join(',')
        : url,
    untilHealthy: (node) => until(`${node.name} healthy`, () => isHealthy(node), 180),
    isHealthy: async () => (await Promise.all(nodes.map(isHealthy))).every(Boolean),
    version: async () => (await ask(nodes[0], '/varz')).version,
    async start() {
      // Started at the same instant, 2.10 may leave a node out of the cluster for good.
      for (const node of nodes) await node.start().then(() => sleep(STAGGER_MS));
      if (size > 1) await until('a whole cluster', () => isWhole(nodes), 30);
    },
    /** How many commits each node has, by its name. */
    async commits() {
      const countOn = async (node) => [node.name, (await logOn(node))?.state.messages];
      return Object.fromEntries(await Promise.all(nodes.map(countOn)));
    },
    /** The node that says that it leads the log's stream, if any does. */
    async leader() {
      const claims = await Promise.all(nodes.map(leadsTheLog));
      return nodes[claims.indexOf(true)];
    },
  };
}

/** As the chart's start-up probe: its streams have caught up. */
async function isHealthy(node) {
  return (await ask(node, '/healthz'))?.status === 'ok';
}

async function isWhole(nodes) {
  const reports = await Promise.all(nodes.map((node) => ask(node, '/jsz')));
  return reports.some((report) => report?.meta_cluster?.replicas?.length === nodes.length - 1);
}

async function leadsTheLog(node) {
  return (await logOn(node))?.cluster?.leader === node.name;
}

async function logOn(node) {
  const report = await ask(node, `/jsz?acc=${LOG_ACCOUNT}&streams=true`);
  return report?.account_details?.[0]?.stream_detail?.find(({ name }) => name === STREAM);
}

/** Undefined when it is down or frozen. */
function ask({ monitor, ready }, path) {
  if (!ready) return undefined;
  return fetch(`http://${monitor}${path}`, { signal: AbortSignal.timeout(1000) })
    .then((response) => response.json())
    .catch(() => undefined);
}
