import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { workspaces } from '../../scripts/workspaces.js';
import { environmentOf, render } from './support/chart.js';
import { compose, resolveCompose } from './support/compose.js';
import { makePasswords, ROOT, scratch } from './support/run.js';

const SERVICES = workspaces()
  .filter((path) => path.startsWith('apps/'))
  .map((path) => basename(path))
  .filter((name) => name !== 'cli' && name !== 'console')
  .sort();

let dir, services, passwords;
const namesOf = (test) => Object.keys(services).filter((name) => test(services[name]));

beforeAll(async () => {
  ({ dir, services, passwords } = await resolveCompose({
    'deploy/employees.env': 'SLACK_TOKEN=for-the-services\n',
    'deploy/workers.env': 'MODEL_KEY=for-everybody\n',
  }));
});

it('runs, checks and scrapes every service', async () => {
  const { scrape_configs } = parse(
    await readFile(join(ROOT, 'deploy/prometheus/prometheus.yml'), 'utf8'),
  );
  expect(scrape_configs.map(({ job_name }) => job_name).sort()).toEqual(SERVICES);
  expect(namesOf(({ healthcheck }) => healthcheck).sort()).toEqual(
    [...SERVICES, 'nats', 'postgres', 'prometheus', 'grafana'].sort(),
  );
});

it('publishes only ingress, the api and Grafana, and those on loopback', () => {
  expect(namesOf(({ ports }) => ports)).toEqual(['api', 'grafana', 'ingress']);
  const addresses = Object.values(services).flatMap(({ ports = [] }) => ports);
  expect(new Set(addresses.map(({ host_ip }) => host_ip))).toEqual(new Set(['127.0.0.1']));
});

it('mounts only folders that are there', () => {
  const mounted = Object.values(services)
    .flatMap(({ volumes = [] }) => volumes)
    .map(({ source }) => relative(dir, source))
    .filter((path) => path.startsWith('deploy/'));
  expect(mounted).toContain('deploy/grafana/dashboards');
  expect(mounted.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

it("gives a worker its pool's password and its own secrets, and no way to the rest", () => {
  const { environment, networks } = services.executor;
  const known = Object.keys(passwords).filter((name) =>
    JSON.stringify(environment).includes(passwords[name]),
  );
  expect(known).toEqual(['NATS_POOL_DEFAULT_PASSWORD']);
  expect(environment.MODEL_KEY).toBe('for-everybody');
  expect(environment).not.toHaveProperty('SLACK_TOKEN');
  expect(Object.keys(networks)).toEqual(['work']);
  expect(namesOf((other) => 'work' in other.networks)).toEqual(['executor', 'nats', 'prometheus']);
});

it("keeps the password of Postgres's superuser from all but the migration", () => {
  const knows = ({ environment = {} }) =>
    JSON.stringify(environment).includes(passwords.POSTGRES_PASSWORD);
  expect(namesOf(knows)).toEqual(['migrate', 'postgres']);
});

it('gives each service the same command, passwords and references as the chart does', async () => {
  const chart = await render();
  const known = (env) =>
    Object.keys(passwords).filter((name) => JSON.stringify(env).includes(passwords[name]));

  for (const name of [...SERVICES, 'migrate', 'cli']) {
    const { command, environment } = services[name];
    const container = chart.containerOf(name === 'executor' ? 'executor-default' : name);
    const secrets = (container.envFrom ?? []).map(({ secretRef }) => secretRef.name);
    if (name !== 'cli') expect(container.command).toEqual(command);
    expect(known(environmentOf(container, passwords)), name).toEqual(known(environment));
    expect(secrets.includes('onduty-employees'), name).toBe('SLACK_TOKEN' in environment);
    expect(secrets.includes('onduty-workers'), name).toBe('MODEL_KEY' in environment);
  }
});

it("gives all the employees' folders only to the CLI, as the chart does", async () => {
  const pools = { default: { employees: [] } };
  const chart = await render({ employeesVolume: { hostPath: { path: '/srv' } }, pools });
  const hasFolders = (paths = []) => paths.some((path) => path.startsWith('/employees'));
  expect(namesOf(({ volumes }) => hasFolders(volumes?.map(({ target }) => target)))).toEqual([
    'cli',
  ]);
  const mountsOf = (name) => chart.containerOf(name).volumeMounts.map(({ mountPath }) => mountPath);
  expect(chart.components('Deployment').filter((name) => hasFolders(mountsOf(name)))).toEqual([
    'cli',
  ]);
});

it("takes only a worker's container for the boundary of a program", () => {
  expect(namesOf(({ environment }) => environment?.ONDUTY_SANDBOX === 'container')).toEqual([
    'executor',
  ]);
  expect(services.executor).toMatchObject({ read_only: true, init: true, cap_drop: ['ALL'] });
  expect(services.executor).not.toHaveProperty('volumes');
});

it("has the chart's NATS accounts (after a change, run the tests with -u)", async () => {
  const { data } = (await render()).find('ConfigMap', 'nats');
  await expect(data['accounts.conf']).toMatchFileSnapshot('../../deploy/nats/accounts.conf');
});

it('does not start without passwords, and says how to make them', async () => {
  await expect(compose(dir, '--env-file', '/dev/null', 'config')).rejects.toThrow('passwords.sh');
});

it('makes passwords that are private and all different, and keeps those that are there', async () => {
  const file = join(await scratch(), '.env');
  await writeFile(file, 'GRAFANA_PASSWORD=mine\r\nPOSTGRES_PASSWORD=\nONDUTY_SHARDS=2');
  const first = await makePasswords(file);
  expect(first).toMatchObject({ GRAFANA_PASSWORD: 'mine', ONDUTY_SHARDS: '2' });
  expect(first.POSTGRES_PASSWORD).toMatch(/^k[0-9a-f]{48}$/);
  expect((await stat(file)).mode & 0o777).toBe(0o600);

  const all = [...Object.values(first), ...Object.values(passwords)];
  expect(new Set(all).size).toBe(all.length);
  expect(await makePasswords(file, 'big-gpu')).toEqual({
    ...first,
    NATS_POOL_BIG_GPU_PASSWORD: expect.any(String),
  });
});
