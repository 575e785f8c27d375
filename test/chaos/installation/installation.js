import { randomBytes } from 'node:crypto';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runScript, until } from '../../support/processes.js';
import { startSink } from '../../support/sink.js';
import { startFeed } from '../load/feed.js';
import { startModel } from '../load/model.js';
import { SHARDS, writeEmployees } from './employees.js';
import { createNats } from './nats.js';
import { createPostgres } from './postgres.js';
import { releaseIn } from './release.js';
import { createDiskMonitors, createServices, OWNERS } from './services.js';

/** Starts the servers, the replicas of each service, and the world that they talk to. */
export async function startInstallation({ home, network, nodes, replicas, root, natsProgram }) {
  const logDir = join(home, 'logs');
  const runsFile = join(home, 'runs');
  const employeesDir = join(home, 'employees');
  const passwordsFile = join(home, 'passwords.env');
  await Promise.all([mkdir(logDir), writeFile(runsFile, '')]);
  let release = releaseIn(root, passwordsFile);

  let shiftMs = 0;
  const now = () => Date.now() + shiftMs;
  const [sink, alerts, feed, model] = await Promise.all([
    startSink(now, network.address),
    startSink(now, network.address),
    startFeed(now, network.address),
    startModel(network.address),
  ]);
  const urls = { sinkUrl: sink.url, feedUrl: feed.url, modelUrl: model.url };
  await writeEmployees(employeesDir, { ...urls, runsFile });

  const nats = createNats({ home, logDir, network, size: nodes });
  await nats.install(natsProgram, release);
  const postgres = createPostgres(join(home, 'postgres'));
  await Promise.all([nats.start(), postgres.start()]);
  const database = await postgres.serveOn(network.address);
  const secret = `whsec_${randomBytes(24).toString('base64')}`;

  /** What Compose gives a service, with this run's addresses and folders. */
  function environmentOf(service) {
    const given = release.environmentOf(service, {
      ONDUTY_SHARDS: SHARDS,
      ONDUTY_ALERT_URL: alerts.url,
      ONDUTY_ALERT_SECRET: secret,
      POSTGRES_PASSWORD: database.password,
    });
    const rehost = (value) =>
      nats.rehost(value).replace('postgres:5432/onduty', database.host + database.pathname);
    return {
      ...Object.fromEntries(Object.entries(given).map(([name, value]) => [name, rehost(value)])),
      TZ: 'UTC',
      NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache'),
      ONDUTY_DATA_DIR: join(home, 'data'),
      ONDUTY_EMPLOYEES_DIR: employeesDir,
      ONDUTY_LOG_REPLICAS: nodes,
      ONDUTY_PORT: 0,
      ONDUTY_URL: services.find(({ role, ready }) => role === 'api' && ready)?.url,
      WEBHOOK_SECRET: secret,
    };
  }

  function run(service, hostName, options, args = []) {
    const { address, wrapper } = network.host(hostName);
    const env = { ...environmentOf(service), ONDUTY_HOST: address };
    const where = { cwd: home, env, wrapper, clock: now() };
    return runScript(release.scriptOf(service), args, { ...options, ...where });
  }

  /** Resolves with what it printed. */
  async function runToTheEnd(service, ...args) {
    const program = run(service, 'operator', {}, args);
    const code = await program.exited;
    await appendFile(join(logDir, `${service}.log`), program.output);
    if (code !== 0) throw new Error(`${service} ${args.join(' ')} failed:\n${program.output}`);
    return program.output;
  }

  const servings = [];
  const onServing = (serving) => servings.push(serving);
  const services = createServices({ run, logDir, replicas, onServing });
  const diskMonitors = createDiskMonitors({ run, logDir, nats });

  await runToTheEnd('migrate');
  if (release.has('disk')) await Promise.all(diskMonitors.map((monitor) => monitor.start()));
  await Promise.all(services.map((service) => service.start()));
  await until('an owner for every shard', () => {
    const served = new Set(servings.map(({ role, shard }) => `${role} ${shard}`));
    return served.size === OWNERS.length * SHARDS;
  });
  await runToTheEnd('cli', 'apply', employeesDir);

  return {
    home,
    network,
    nats,
    postgres,
    services,
    diskMonitors,
    members: [...nats.nodes, postgres, ...services, ...diskMonitors],
    servings,
    sink,
    alerts,
    feed,
    runsFile,
    adminToken: release.passwords.ONDUTY_ADMIN_TOKEN,
    environmentOf,
    command: (...args) => runToTheEnd('cli', ...args),
    migrate: () => runToTheEnd('migrate'),
    /** For whatever starts from now on. */
    switchTo: (newRoot) => (release = releaseIn(newRoot, passwordsFile)),
    now,
    /** For the services that start from now on, and for the world. */
    moveClock: (ms) => (shiftMs += ms),
  };
}
