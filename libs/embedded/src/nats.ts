import { rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { DEFAULT_POOL } from '@onduty/kernel';
import { PoolName } from '@onduty/work';
import { fileOf, reloadServer, stopOrphan, type Home } from './child.js';
import { rememberedSecret, secretNames } from './data-dir.js';
import { ignoring, makePrivateDir, readIfPresent } from './files.js';
import { waitForLock } from './lock.js';
import { accountsFor, LOG_ACCOUNT, type Login, type Logins } from './nats-accounts.js';
import { natsServer } from './programs/nats-server.js';
import { obtain } from './programs/obtain.js';
import { readProgramSettings } from './programs/settings.js';
import { launchServer, LOOPBACK, type Server, type ServerOptions } from './server.js';

const POOL_SECRET = 'nats-pool-';
/** A worker's result travels in one message. */
const MAX_PAYLOAD_BYTES = 8 * 1024 * 1024;
/** NATS would work one out from the room at its start. The disk's monitor goes by the room now. */
const NO_LIMIT = 2 ** 50;
const RELOADED = 'Reloaded server configuration';
const LOCK_POLL_MS = 20;

/** Starts NATS with JetStream, which acknowledges a message only once it is on disk. */
export async function startNats({ dataDir, env, report }: ServerOptions): Promise<Server> {
  const home = homeIn(dataDir);
  const program = await obtain(natsServer, readProgramSettings(env), report);
  const login = await logLogin(home);
  await poolLogin(home, DEFAULT_POOL);
  await stopOrphan(home);

  await makePrivateDir(storeOf(home));
  await adoptGlobalAccount(home);
  await configure(home);

  const configFile = fileOf(home, 'conf');
  return launchServer(home, {
    command: (port) => ({
      argv: [program.path, '--config', configFile, '--addr', LOOPBACK, '--port', `${port}`],
      env: program.env,
    }),
    url: (port) => urlOf(login, port),
    ready: 'Server is ready',
  });
}

/** The services' way into the account for work. */
export async function workUrl(dataDir: string): Promise<string> {
  const home = homeIn(dataDir);
  const port = await portOf(home);
  return urlOf(await workLogin(home), port);
}

/** The URL for a pool's workers. It works at once, also on a server that is running. */
export async function admitPool(dataDir: string, pool: string): Promise<string> {
  const home = homeIn(dataDir);
  const port = await portOf(home);
  const login = await poolLogin(home, PoolName.parse(pool));
  await configure(home);
  return urlOf(login, port);
}

function homeIn(dataDir: string): Home {
  return { dataDir: resolve(dataDir), name: 'nats' };
}

function storeOf({ dataDir }: Home): string {
  return join(dataDir, 'nats');
}

function urlOf({ user, password }: Login, port: number): string {
  return `nats://${encodeURIComponent(user)}:${encodeURIComponent(password)}@${LOOPBACK}:${port}`;
}

async function portOf(home: Home): Promise<number> {
  const port = Number(await readIfPresent(fileOf(home, 'port')));
  if (port) return port;
  throw new Error(
    `No embedded NATS has run on ${home.dataDir}. Start Onduty there first, ` +
      'or set ONDUTY_WORKER_NATS_URL to reach one elsewhere.',
  );
}

async function logLogin({ dataDir }: Home): Promise<Login> {
  return { user: 'onduty', password: await rememberedSecret(dataDir, 'nats-password') };
}

async function workLogin({ dataDir }: Home): Promise<Login> {
  return { user: 'coordinator', password: await rememberedSecret(dataDir, 'nats-work-password') };
}

async function poolLogin({ dataDir }: Home, pool: string): Promise<Login> {
  return { user: `pool-${pool}`, password: await rememberedSecret(dataDir, POOL_SECRET + pool) };
}

/** A pool is admitted for as long as its secret is kept. */
async function loginsIn(home: Home): Promise<Logins> {
  const pools = new Map<string, Login>();
  for (const name of await secretNames(home.dataDir)) {
    const pool = name.slice(POOL_SECRET.length);
    if (name.startsWith(POOL_SECRET) && PoolName.safeParse(pool).success) {
      pools.set(pool, await poolLogin(home, pool));
    }
  }
  return { log: await logLogin(home), work: await workLogin(home), pools };
}

/** Brings the configuration up to date, in its file and in the server if that is running. */
async function configure(home: Home): Promise<void> {
  const lock = await waitForLock(fileOf(home, 'lock'), LOCK_POLL_MS);
  try {
    const config = {
      jetstream: { store_dir: storeOf(home), sync_interval: 'always', max_file_store: NO_LIMIT },
      max_payload: MAX_PAYLOAD_BYTES,
      accounts: accountsFor(await loginsIn(home)),
    };
    const text = `${JSON.stringify(config, null, 2)}\n`;
    const file = fileOf(home, 'conf');
    if (text === (await readIfPresent(file))) return;
    await writeFile(`${file}.new`, text, { mode: 0o600 });
    await rename(`${file}.new`, file);
    await reloadServer(home, RELOADED);
    // NATS 2.10 connects a new account's imports only on the reload after the one that adds it.
    await reloadServer(home, RELOADED);
  } finally {
    await lock.release();
  }
}

/** A server without accounts keeps its streams in "$G", which has no JetStream beside others. */
async function adoptGlobalAccount(home: Home): Promise<void> {
  const streams = join(storeOf(home), 'jetstream');
  const [global, own] = [join(streams, '$G'), join(streams, LOG_ACCOUNT)];
  await rename(global, own).catch(ignoring('ENOENT', 'ENOTDIR', 'ENOTEMPTY'));
}
