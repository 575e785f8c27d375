// An installation's servers, reached directly: to prepare them, and to see what they hold.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { rememberedSecret, startNats } from '@onduty/embedded';
import { Broker, openLog, STREAM } from '@onduty/log';
import pg from 'pg';
import { pino } from 'pino';

export const logger = pino({ level: 'error' });

async function addressesIn(dataDir) {
  return JSON.parse(await readFile(join(dataDir, 'servers.json'), 'utf8'));
}

async function withBroker(url, work) {
  const broker = await Broker.connect(url, logger);
  try {
    return await work(broker);
  } finally {
    await broker.close();
  }
}

/** For an installation that has run, and is stopped. */
export async function withStoredLog(dataDir, work) {
  const nats = await startNats({ dataDir, report: console.error });
  try {
    return await withBroker(nats.url, async (broker) =>
      work(await openLog(broker, { shards: 1, replicas: 1 }, logger), broker),
    );
  } finally {
    await nats.stop();
  }
}

/** The `messages` and `bytes` of a running installation's stream. */
export async function streamState(dataDir, stream = STREAM) {
  return withBroker((await addressesIn(dataDir)).ONDUTY_NATS_URL, async ({ connection }) => {
    const { streams } = await jetstreamManager(connection);
    return (await streams.info(stream)).state;
  });
}

/** The first row of a statement on a running installation's Postgres, as its superuser. */
export async function query(dataDir, statement) {
  const url = new URL((await addressesIn(dataDir)).ONDUTY_DATABASE_URL);
  url.username = 'onduty';
  url.password = await rememberedSecret(dataDir, 'postgres-password');
  const client = new pg.Client(url.href);
  await client.connect();
  try {
    return (await client.query(statement)).rows[0];
  } finally {
    await client.end();
  }
}
