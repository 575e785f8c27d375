import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { freePort, until } from '../support/processes.js';
import { startSink } from '../support/sink.js';
import { rehosted } from './support/chart.js';
import { composeNatsFiles, resolveCompose } from './support/compose.js';
import { buildImage } from './support/image.js';
import { backlogOf, startNatsFrom } from './support/nats.js';
import { query, startPostgresFrom } from './support/postgres.js';
import { run, scratch, start } from './support/run.js';
import { clientOf, fetchConsole, WEBHOOK_SECRET, writeEmployee } from './support/story.js';

/** It works until a file appears, and its artifact is too long for an event. */
const PROGRAM = `
  import { existsSync, writeFileSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  writeFileSync(process.argv[2] + '/started', '');
  while (!existsSync(process.argv[2] + '/finish')) await sleep(50);
  const summary = 'Found it in ' + process.env.PLACE.length + ' steps.';
  console.log(JSON.stringify({ status: 'completed', summary, artifacts: ['detail '.repeat(1000)] }));
`;
const SOURCE = {
  kind: 'command',
  command: ['node', '-p', '`The place has ${process.env.PLACE.length} letters`'],
  env: { PLACE: '${SECRET_PLACE}' },
};
const DEFAULT_POOL = { account: 'WORK', stream: 'ONDUTY_WORK', consumer: 'default' };

const addresses = {};
const containers = {};
let image, services, nats, sink, employees, signals, token, ingress, api, workers;

function optionsOf(name, port) {
  const env = rehosted({ ...image.env, ...services[name].environment }, addresses);
  return { cwd: image.dir, env: { ...env, ONDUTY_HOST: '127.0.0.1', ONDUTY_PORT: port } };
}

/** Starts a service as Compose would, and waits for its health check. */
async function up(name) {
  const port = await freePort();
  const address = (addresses[`${name}:${image.env.ONDUTY_PORT}`] = `127.0.0.1:${port}`);
  const { command, healthcheck } = services[name];
  const container = Object.assign(start(command, optionsOf(name, port)), {
    url: `http://${address}`,
  });
  containers[name] = container;
  await container.untilOk(healthcheck.test.at(-1).replace(image.env.ONDUTY_PORT, port));
  return container;
}

const cli = (...args) => run([...services.cli.entrypoint, ...args], optionsOf('cli'));
const migrate = () => run(services.migrate.command, optionsOf('migrate'));
const told = (words) =>
  until(`"${words}"`, () => sink.deliveries.find(({ text }) => text.includes(words)));

beforeAll(async () => {
  image = await buildImage();
  const compose = await resolveCompose({
    'deploy/employees.env': `WEBHOOK_SECRET=${WEBHOOK_SECRET}\n`,
    'deploy/workers.env': 'SECRET_PLACE=under-the-mat\n',
  });
  services = compose.services;
  token = compose.passwords.ONDUTY_ADMIN_TOKEN;
  nats = await startNatsFrom(await composeNatsFiles(), services.nats.environment);
  await nats.untilOk(`${nats.monitor}/healthz`);
  addresses['nats:4222'] = nats.address;
  addresses['postgres:5432'] = await startPostgresFrom(services.postgres.environment);

  await migrate();
  const lasting = Object.keys(services).filter(
    (name) => services[name].image === services.migrate.image && services[name].healthcheck,
  );
  await Promise.all(lasting.map(up));

  [sink, employees, signals] = await Promise.all([startSink(), scratch(), scratch()]);
  const command = ['node', 'finder.mjs', signals];
  await writeEmployee(join(employees, 'ada'), sink, {
    executors: {
      finder: { kind: 'command', command, level: 'L0', env: { PLACE: '${SECRET_PLACE}' } },
    },
    subagents: { allowAgents: ['finder'] },
    routines: { look: { cron: '0 8 1 1 *', sources: { place: SOURCE } } },
  });
  await writeFile(join(employees, 'ada/finder.mjs'), PROGRAM);
  await cli('apply', employees);
  ingress = clientOf(containers.ingress.url, token);
  api = clientOf(containers.api.url, token);
});
afterAll(() => sink?.close());

it('holds the console, and no compiler', async () => {
  expect((await fetchConsole(containers.api.url)).headers.get('content-type')).toMatch(/script/);
  expect(existsSync(join(image.dir, 'node_modules/typescript'))).toBe(false);
});

it('keeps a reminder, though the services behind it are replaced meanwhile', async () => {
  await ingress.write('remind me in 5 seconds to stretch');
  await told('stretch');
  const replaced = ['coordinator', 'scheduler', 'outbox'];
  expect(await Promise.all(replaced.map((name) => containers[name].stop()))).toEqual([0, 0, 0]);
  await migrate();
  await Promise.all(replaced.map(up));

  const reminder = await until('the reminder', () => sink.ofKind('reminder')[0]);
  const [commitment] = await api.list('commitments');
  expect(reminder.at).toBeGreaterThanOrEqual(Date.parse(commitment.dueAt));
  expect(reminder.text).toContain('stretch');
});

it('shows a backlog with no worker, and lets a worker that is scaled away finish', async () => {
  await containers.executor.stop();
  expect(await backlogOf([nats], DEFAULT_POOL)).toBe(0);
  await api.write('@finder find the keys');
  await until('a backlog', () => backlogOf([nats], DEFAULT_POOL));

  const busy = await up('executor');
  await until('the task', () => existsSync(join(signals, 'started')));
  workers = await Promise.all([up('executor'), up('executor')]);
  expect(await backlogOf([nats], DEFAULT_POOL)).toBe(1);

  const stopped = busy.stop();
  await busy.until('draining', async () => (await fetch(`${busy.url}/readyz`)).status === 503);
  await writeFile(join(signals, 'finish'), '');
  await told('Found it in 13 steps');
  expect(await stopped).toBe(0);
  await until('no backlog', async () => (await backlogOf([nats], DEFAULT_POOL)) === 0);

  const [{ id }] = await api.list('tasks');
  const { attempts } = await api.call(`tasks/${id}`);
  expect(attempts).toHaveLength(1);
  const [{ ref }] = attempts[0].result.artifacts;
  expect(await api.call(`tasks/${id}/artifacts/${ref}`)).toContain('detail '.repeat(999));
});

it('has a worker read a source that runs a program, and waits for one to start', async () => {
  await Promise.all(workers.map((worker) => worker.stop()));
  await api.call('routines/look/run', {});
  await until('a backlog', () => backlogOf([nats], { ...DEFAULT_POOL, stream: 'ONDUTY_READS' }));
  await up('executor');
  await told('The place has 13 letters');
});

it('rehearses, which the api asks of the loop', async () => {
  const message = { conversation: 'boss', sender: { id: 'boss' }, text: 'remind me at 3pm' };
  const { dueAt } = await api.call('rehearse', { ...message, sentAt: '2027-01-04T02:00:00Z' });
  expect(dueAt).toBe('2027-01-04T07:00:00.000Z');
});

it('lets Grafana read its views and nothing else, also after a rebuild', async () => {
  const { POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_HOST, POSTGRES_DB } =
    services.grafana.environment;
  const url = `postgres://${POSTGRES_USER}:${POSTGRES_PASSWORD}@${addresses[POSTGRES_HOST]}/${POSTGRES_DB}`;
  const read = async () => (await query(url, 'SELECT id FROM dashboard_employees')).rows;

  expect(await read()).toEqual([{ id: 'ada' }]);
  await cli('rebuild');
  expect(await read()).toEqual([{ id: 'ada' }]);
  for (const barred of [
    'TABLE events',
    'DELETE FROM dashboard_employees',
    'CREATE TABLE onduty.mine ()',
  ]) {
    await expect(query(url, barred)).rejects.toThrow('permission denied');
  }
});

it('adds, changes and retires employees while it runs', async () => {
  const others = await scratch();
  await writeEmployee(join(others, 'bo'), sink);
  expect(await cli('apply', others)).toContain('bo: applied');
  await writeEmployee(join(others, 'bo'), sink, { name: 'Bo' });
  expect(await cli('apply', others, '--prune')).toMatch(/bo: applied[^]*ada: retired/);

  await clientOf(containers.ingress.url, token, 'bo').write('remind me tomorrow to swim');
  await told('swim');
  await expect(ingress.write('hello')).rejects.toThrow(/retired/);
});

it('has been refused nothing by NATS in all that', () => {
  expect(nats.output).toContain('Server is ready');
  expect(nats.output.split('\n').filter((line) => /violation|authentic/i.test(line))).toEqual([]);
});
