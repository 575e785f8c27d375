import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { natsServer } from '../../../libs/embedded/src/programs/nats-server.ts';
import { obtain } from '../../../libs/embedded/src/programs/obtain.ts';
import { readProgramSettings } from '../../../libs/embedded/src/programs/settings.ts';
import { freePort } from '../../support/processes.js';
import { scratch, start } from './run.js';

/** Runs a deployment's own NATS configuration, with only its addresses and its folder changed. */
export async function startNatsFrom(files, env, clusterPort) {
  const dir = await scratch();
  const [port, monitorPort] = [await freePort(), await freePort()];
  const config = files['nats.conf']
    .replace('port: 4222', `listen: 127.0.0.1:${port}`)
    .replace('port: 6222', `listen: 127.0.0.1:${clusterPort}`)
    .replace(/http.*8222/, `http: 127.0.0.1:${monitorPort}`)
    .replace('/data', JSON.stringify(dir));
  await writeFile(join(dir, 'nats.conf'), config);
  await writeFile(join(dir, 'accounts.conf'), files['accounts.conf']);

  const program = await obtain(natsServer, readProgramSettings());
  const server = start([program.path, '--config', join(dir, 'nats.conf')], {
    env: { ...program.env, ...env },
  });
  return Object.assign(server, {
    address: `127.0.0.1:${port}`,
    monitor: `http://127.0.0.1:${monitorPort}`,
  });
}

/** A pool's backlog, found and summed as KEDA's nats-jetstream scaler does it. */
export async function backlogOf(servers, { account, stream, consumer }) {
  for (const { monitor } of servers) {
    const get = async (path) => (await fetch(monitor + path)).json();
    const { account_details } = await get(`/jsz?acc=${account}&consumers=true&config=true`);
    const found = account_details
      .find(({ name }) => name === account)
      .stream_detail?.find(({ name }) => name === stream)
      ?.consumer_detail?.find(({ name }) => name === consumer);
    const isLeader =
      servers.length === 1 || found?.cluster.leader === (await get('/varz')).server_name;
    if (found && isLeader) return found.num_pending + found.num_ack_pending;
  }
  throw new Error(`No server leads the consumer ${consumer}`);
}
