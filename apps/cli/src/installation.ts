import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Settings } from '@onduty/config';
import { admitPool, lockDataDir, startNats, startPostgres, workUrl } from '@onduty/embedded';
import { DEFAULT_POOL } from '@onduty/events';
import { z } from 'zod';
import { keepAlive, type Keeping, type KeptServer } from './keep-alive.js';

/** One process gains nothing from more, and each would have commits, and so fsyncs, of its own. */
const EMBEDDED_SHARDS = 1;

/** Left in the data directory, so that other commands find the servers of a running instance. */
const Addresses = z.object({ ONDUTY_NATS_URL: z.string(), ONDUTY_DATABASE_URL: z.string() });

function addressFile(settings: Settings): string {
  return join(settings.ONDUTY_DATA_DIR, 'servers.json');
}

export interface Installation {
  /** With the servers' URLs filled in. */
  settings: Settings;
  close(): Promise<void>;
}

/** Claims the data directory, and starts whichever servers the settings do not name. */
export async function openInstallation(given: Settings, keeping: Keeping): Promise<Installation> {
  const lock = await lockDataDir(given.ONDUTY_DATA_DIR);
  return startServers(given, keeping, lock);
}

/** For a command that runs beside `onduty start`, or by itself when that is not running. */
export async function joinInstallation(given: Settings, keeping: Keeping): Promise<Installation> {
  const close = () => Promise.resolve();
  if (given.ONDUTY_NATS_URL && given.ONDUTY_DATABASE_URL) return { settings: given, close };

  let lock;
  try {
    lock = await lockDataDir(given.ONDUTY_DATA_DIR);
  } catch (refusal) {
    const text = await readFile(addressFile(given), 'utf8').catch(() => {
      throw refusal;
    });
    return { settings: { ...Addresses.parse(JSON.parse(text)), ...given }, close };
  }
  return startServers(given, keeping, lock);
}

async function startServers(
  given: Settings,
  keeping: Keeping,
  lock: { release(): Promise<void> },
): Promise<Installation> {
  const options = { dataDir: resolve(given.ONDUTY_DATA_DIR), report: keeping.say };
  const running: KeptServer[] = [];
  const urlOf = async (name: string, start: typeof startNats) => {
    const server = await keepAlive(name, () => start(options), keeping);
    running.push(server);
    return server.url;
  };
  const close = async () => {
    await rm(addressFile(given), { force: true });
    await Promise.all(running.map((server) => server.stop()));
    await lock.release();
  };

  const starting = [
    Promise.resolve(given.ONDUTY_NATS_URL ?? urlOf('NATS', startNats)),
    Promise.resolve(given.ONDUTY_DATABASE_URL ?? urlOf('PostgreSQL', startPostgres)),
  ] as const;
  try {
    const [ONDUTY_NATS_URL, ONDUTY_DATABASE_URL] = await Promise.all(starting);
    const addresses = { ONDUTY_NATS_URL, ONDUTY_DATABASE_URL };
    await writeFile(addressFile(given), JSON.stringify(addresses), { mode: 0o600 });
    const embedded = given.ONDUTY_NATS_URL ? {} : await embeddedNatsSettings(options.dataDir);
    return { settings: { ...embedded, ...given, ...addresses }, close };
  } catch (error) {
    // The other may still be starting, and must not be left behind.
    await Promise.allSettled(starting);
    await close();
    throw error;
  }
}

async function embeddedNatsSettings(dataDir: string): Promise<Partial<Settings>> {
  return {
    ONDUTY_SHARDS: EMBEDDED_SHARDS,
    ONDUTY_WORK_NATS_URL: await workUrl(dataDir),
    ONDUTY_WORKER_NATS_URL: await admitPool(dataDir, DEFAULT_POOL),
  };
}
