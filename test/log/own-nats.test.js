import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '@onduty/config';
import {
  blobStore,
  BODIES_BUCKET,
  Broker,
  DISK_SUBJECT,
  DiskFullError,
  durabilityOf,
  monitorDisk,
  openLog,
  whenReady,
} from '@onduty/log';
import { awaitInfrastructure } from '@onduty/service';
import { pino } from 'pino';
import { expect, it, onTestFinished } from 'vitest';
import { natsServer } from '../../libs/embedded/src/programs/nats-server.ts';
import { obtain } from '../../libs/embedded/src/programs/obtain.ts';
import { readProgramSettings } from '../../libs/embedded/src/programs/settings.ts';
import { standardMonitoringUrl } from '../../libs/log/src/durability.ts';
import { freePort, runProgram, until } from '../support/processes.js';

const logger = pino({ level: 'silent' });
const address = async () => `127.0.0.1:${await freePort()}`;

async function startServer({ jetstream = {}, ...config }) {
  const dir = await mkdtemp(join(tmpdir(), 'onduty-'));
  const file = join(dir, 'nats.conf');
  const store = jetstream && { jetstream: { store_dir: dir, ...jetstream } };
  await writeFile(file, JSON.stringify({ ...config, ...store }));
  const { path, env } = await obtain(natsServer, readProgramSettings());
  const server = runProgram([path, '--config', file], { env });
  onTestFinished(() => server.kill().then(() => rm(dir, { recursive: true })));
  await until('NATS', () => server.output.includes('Server is ready'));
}

async function connect(url) {
  const broker = await Broker.connect(url, logger);
  onTestFinished(() => broker.close());
  return broker;
}

it('refuses a server that neither syncs nor replicates, where its monitoring port says so', async () => {
  const [listen, http] = [await address(), await address()];
  await startServer({ listen, http });
  const env = { ONDUTY_NATS_URL: listen, ONDUTY_NATS_MONITORING_URL: `http://${http}` };
  await expect(awaitInfrastructure({ settings: readSettings(env), logger })).rejects.toThrow(
    /neither syncs nor replicates.*sync_interval: always/,
  );
  expect(await durabilityOf(await connect(listen), readSettings({}))).toBe('unknown');
});

it('takes a server that syncs', async () => {
  const [listen, http] = [await address(), await address()];
  await startServer({ listen, http, jetstream: { sync_interval: 'always' } });
  const settings = readSettings({ ONDUTY_NATS_MONITORING_URL: `http://${http}` });
  expect(await durabilityOf(await connect(listen), settings)).toBe('synced');
});

it('writes nothing while a disk is short of room, and goes on once its monitor finds some', async () => {
  const listen = await address();
  await startServer({ listen });
  const [broker, monitor] = [await connect(listen), await connect(listen)];
  const log = await openLog(broker, { shards: 1, replicas: 1 }, logger);
  const bodies = blobStore(broker, BODIES_BUCKET, 1);

  const report = { disk: `${hostname()}:${tmpdir()}`, freeBytes: 1, neededBytes: 2 };
  monitor.connection.publish(DISK_SUBJECT, JSON.stringify(report));
  await until('the alarm', () => broker.diskAlarm().reason);
  await expect(log.append(0, 'ingress', 'hello')).rejects.toThrow(DiskFullError);
  await expect(bodies.put('file', Buffer.from('hello'))).rejects.toThrow(DiskFullError);

  await monitorDisk({ dir: tmpdir(), broker: monitor, say() {}, signal: AbortSignal.abort() });
  await until('the end of the alarm', () => !broker.diskAlarm().reason, 20);
  expect(await log.append(0, 'ingress', 'hello')).toBe(1);
});

it.each([
  ['nats.example.org:4222', 'http://nats.example.org:8222'],
  ['[::1]:4222', 'http://[::1]:8222'],
  ['nats.example.org:4333', undefined],
])('expects the monitoring port of %s at %s', (server, url) => {
  expect(standardMonitoringUrl(server)).toBe(url);
});

it.each([
  ['a wrong password', { authorization: { user: 'onduty', password: 'word' } }, 'Authorization'],
  ['a server without JetStream', { jetstream: false }, 'JetStream is off'],
])('does not wait out %s', async (_, config, cause) => {
  const listen = await address();
  await startServer({ listen, ...config });
  const settings = readSettings({ ONDUTY_NATS_URL: `nats://onduty:wrong@${listen}` });
  await expect(awaitInfrastructure({ settings, logger })).rejects.toThrow(cause);
});

it('waits while a cluster starts and elects, and takes it though it does not sync', async () => {
  const places = [];
  for (const name of ['a', 'b']) {
    places.push({ name, listen: await address(), http: await address(), route: await address() });
  }
  const routes = places.map(({ route }) => `nats://${route}`);
  const startNode = ({ name, listen, http, route }) =>
    startServer({ server_name: name, listen, http, cluster: { name: 'c', listen: route, routes } });
  const [first, second] = places;
  const settings = readSettings({
    ONDUTY_NATS_URL: first.listen,
    ONDUTY_NATS_MONITORING_URL: `http://${first.http}`,
    ONDUTY_LOG_REPLICAS: '2',
  });

  const reasons = [];
  const opening = awaitInfrastructure({
    settings,
    logger,
    onWaiting: (reason) => reasons.push(reason),
  });
  await until('a first try', () => reasons.length > 0);
  await startNode(first);
  await until('a try with no leader', () => reasons.some((one) => !one.includes('Cannot reach')));
  await startNode(second);
  const broker = await connect(first.listen);
  await whenReady(() => openLog(broker, { shards: 1, replicas: 2 }, logger), { logger });

  const infrastructure = await opening;
  onTestFinished(() => infrastructure.broker.close());
  expect(await infrastructure.log.append(0, 'ingress', 'hello')).toBe(1);
});
