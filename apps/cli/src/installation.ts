import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Settings } from '@onduty/config';
import { admitPool, hasLostLog, lockDataDir, unmarkLog, workUrl } from '@onduty/embedded';
import { DEFAULT_POOL } from '@onduty/kernel';
import { COPY_STREAM, LostLogError, STREAM } from '@onduty/log';
import { z } from 'zod';
import { keepAlive, type SupervisorOptions, type SupervisedServer } from './keep-alive.js';
import { keepNatsAlive } from './keep-nats.js';
import { startDatabase } from './own-database.js';

/** One process gains nothing from more, and each would have commits, and so fsyncs, of its own. */
const EMBEDDED_SHARDS = 1;

/** Left in the data directory, so that other commands find the servers of a running instance. */
const Addresses = z.object({
  ONDUTY_NATS_URL: z.string(),
  ONDUTY_DATABASE_URL: z.string().optional(),
});

function addressFile(settings: Settings): string {
  return join(settings.ONDUTY_DATA_DIR, 'servers.json');
}

export interface Installation {
  /** With the servers' URLs filled in. */
  settings: Settings;
  /** Another process holds the data directory, and runs its servers. */
  isGuest?: boolean;
  /** If this process runs the embedded NATS. */
  embeddedNats?: {
    hasLostLog: boolean;
    acceptLoss(): Promise<void>;
    /** Marks the data directory as one that has a log, if it has by now. */
    noteLog(): Promise<void>;
  };
  /** If this process holds the data directory. The embedded Postgres is stopped during the work. */
  withoutPostgres?: (work: () => Promise<void>) => Promise<void>;
  close(): Promise<void>;
}

export interface Needs {
  needsPostgres?: boolean;
  /** For the commands that deal with a lost log. The others refuse before any server starts. */
  takesLostLog?: boolean;
}

/** Claims the data directory, and starts whichever servers the settings do not name. */
export async function openInstallation(
  given: Settings,
  keeping: SupervisorOptions,
): Promise<Installation> {
  const lock = await lockDataDir(given.ONDUTY_DATA_DIR);
  return startServers(given, keeping, lock, {});
}

/** For a command that runs beside `onduty start`, or by itself when that is not running. */
export async function joinInstallation(
  given: Settings,
  keeping: SupervisorOptions,
  needs: Needs = {},
): Promise<Installation> {
  const close = () => Promise.resolve();
  const lacksPostgres = (needs.needsPostgres ?? true) && !given.ONDUTY_DATABASE_URL;
  if (given.ONDUTY_NATS_URL && !lacksPostgres) return { settings: given, close };

  let lock;
  try {
    lock = await lockDataDir(given.ONDUTY_DATA_DIR);
  } catch (refusal) {
    const text = await readFile(addressFile(given), 'utf8').catch(() => {
      throw refusal;
    });
    const settings = { ...Addresses.parse(JSON.parse(text)), ...given };
    if (lacksPostgres && !settings.ONDUTY_DATABASE_URL) throw refusal;
    return { settings, isGuest: true, close };
  }
  return startServers(given, keeping, lock, needs);
}

/** Starts nothing, and rejects if no instance has left its address. */
export async function runningNatsUrl(given: Settings): Promise<string> {
  if (given.ONDUTY_NATS_URL) return given.ONDUTY_NATS_URL;
  return Addresses.parse(JSON.parse(await readFile(addressFile(given), 'utf8'))).ONDUTY_NATS_URL;
}

async function startServers(
  given: Settings,
  keeping: SupervisorOptions,
  lock: { release(): Promise<void> },
  { needsPostgres = true, takesLostLog = false }: Needs,
): Promise<Installation> {
  const options = { dataDir: resolve(given.ONDUTY_DATA_DIR), report: keeping.say };
  let nats: SupervisedServer | undefined;
  let postgres: SupervisedServer | undefined;
  const keepNats = async () => {
    nats = await keepNatsAlive(given, options, keeping);
    return nats.url;
  };
  const keepPostgres = async () => {
    postgres = await keepAlive('PostgreSQL', () => startDatabase(options), keeping);
    return postgres.url;
  };
  const withoutPostgres = async (work: () => Promise<void>) => {
    await postgres?.stop();
    await work();
    if (!postgres) return;
    const { url } = postgres;
    if ((await keepPostgres()) !== url) throw new Error('PostgreSQL lost its port.');
  };

  let embeddedNats: Installation['embeddedNats'];
  let starting: Promise<unknown>[] = [];
  const close = async () => {
    // One server may still be starting when the other has failed, and must not be left behind.
    await Promise.allSettled(starting);
    await rm(addressFile(given), { force: true });
    await Promise.all([nats?.stop(), postgres?.stop()]);
    await embeddedNats?.noteLog();
    await lock.release();
  };

  try {
    if (!given.ONDUTY_NATS_URL) embeddedNats = await surveyNats(options.dataDir);
    if (embeddedNats?.hasLostLog && !takesLostLog) {
      throw new LostLogError(`${join(options.dataDir, 'nats')} had one, and has none now`);
    }
    const urls = [
      Promise.resolve(given.ONDUTY_NATS_URL ?? keepNats()),
      Promise.resolve(given.ONDUTY_DATABASE_URL ?? (needsPostgres ? keepPostgres() : undefined)),
    ] as const;
    starting = [...urls];
    const [ONDUTY_NATS_URL, ONDUTY_DATABASE_URL] = await Promise.all(urls);
    const addresses = { ONDUTY_NATS_URL, ONDUTY_DATABASE_URL };
    await writeFile(addressFile(given), JSON.stringify(addresses), { mode: 0o600 });
    const embedded = embeddedNats ? await embeddedNatsSettings(options.dataDir) : {};
    const settings = { ...embedded, ...given, ...addresses };
    return { settings, embeddedNats, withoutPostgres, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function surveyNats(dataDir: string): Promise<Installation['embeddedNats']> {
  // While an erasure replaces the log, its copy stands for it.
  const look = () => hasLostLog(dataDir, [STREAM, COPY_STREAM]);
  return {
    hasLostLog: await look(),
    acceptLoss: () => unmarkLog(dataDir),
    noteLog: async () => {
      await look();
    },
  };
}

async function embeddedNatsSettings(dataDir: string): Promise<Partial<Settings>> {
  return {
    ONDUTY_SHARDS: EMBEDDED_SHARDS,
    ONDUTY_WORK_NATS_URL: await workUrl(dataDir),
    ONDUTY_WORKER_NATS_URL: await admitPool(dataDir, DEFAULT_POOL),
  };
}
