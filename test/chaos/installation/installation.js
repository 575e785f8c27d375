import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runApp, until } from '../../support/processes.js';
import { startSink } from '../../support/sink.js';
import { startFeed } from '../load/feed.js';
import { SHARDS, writeEmployees } from './employees.js';
import { createNats } from './nats.js';
import { createPostgres } from './postgres.js';
import { createServices, OWNERS } from './services.js';

/** Starts the servers, the replicas of each service, and the world that they talk to. */
export async function startInstallation({ home, storeDir = home, nodes, replicas, binary }) {
  const logDir = join(home, 'logs');
  const runsFile = join(home, 'runs');
  const employeesDir = join(home, 'employees');
  await Promise.all([mkdir(logDir), writeFile(runsFile, '')]);

  let shiftMs = 0;
  const now = () => Date.now() + shiftMs;
  const [sink, feed] = await Promise.all([startSink(now), startFeed(now)]);
  await writeEmployees(employeesDir, { sinkUrl: sink.url, feedUrl: feed.url, runsFile });

  const nats = await createNats({ home, storeDir, logDir, size: nodes, binary });
  const postgres = createPostgres(join(home, 'postgres'));
  await Promise.all([nats.start(), postgres.start()]);

  const env = {
    ...nats.env,
    TZ: 'UTC',
    NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache'),
    ONDUTY_DATA_DIR: join(home, 'data'),
    ONDUTY_DATABASE_URL: postgres.url(),
    ONDUTY_SHARDS: SHARDS,
    ONDUTY_ADMIN_TOKEN: randomUUID(),
    WEBHOOK_SECRET: `whsec_${randomBytes(24).toString('base64')}`,
  };
  const servings = [];
  const onServing = (serving) => servings.push(serving);
  const services = createServices({ env, now, logDir, replicas, onServing });

  async function command(...args) {
    const cli = runApp('cli', args, { env, clock: now() });
    if ((await cli.exited) !== 0) throw new Error(`onduty ${args[0]} failed:\n${cli.output}`);
  }

  await Promise.all(services.map((service) => service.start()));
  await until('an owner for every shard', () => {
    const served = new Set(servings.map(({ role, shard }) => `${role} ${shard}`));
    return served.size === OWNERS.length * SHARDS;
  });
  await command('apply', employeesDir);

  return {
    env,
    nats,
    postgres,
    services,
    members: [...nats.nodes, postgres, ...services],
    servings,
    sink,
    feed,
    runsFile,
    command,
    now,
    /** For the services that start from now on, and for the world. */
    moveClock: (ms) => (shiftMs += ms),
  };
}
