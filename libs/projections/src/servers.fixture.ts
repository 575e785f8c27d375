import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startNats, startPostgres } from '@onduty/embedded';
import { CATALOGUE, encodeCommit, encodeEvents } from '@onduty/employee';
import { Broker, openLog, shapeFor, shardOf } from '@onduty/log';
import pg from 'pg';
import { pino } from 'pino';
import { vi } from 'vitest';

/** A real server with its own data, which comes back on the same port after `stop`. */
async function restartable(name, start) {
  const dataDir = await mkdtemp(join(tmpdir(), 'onduty-'));
  let server = await start({ dataDir });
  return {
    url: server.url,
    stop: () => server.stop(),
    async start({ empty = false } = {}) {
      if (empty) await rm(join(dataDir, name), { recursive: true });
      server = await start({ dataDir });
    },
    async remove() {
      await server.stop();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

export const realNats = () => restartable('nats', startNats);
export const realPostgres = () => restartable('postgres', startPostgres);

/** Makes the log, which services without Postgres only wait for. */
export async function provideLog(settings) {
  const logger = pino({ level: 'silent' });
  const broker = await Broker.connect(settings.ONDUTY_NATS_URL, logger);
  await openLog(broker, shapeFor(settings), logger).finally(() => broker.close());
}

/** Appends one employee's events, with a commit for each run that has one writer. */
export async function write(log, ...events) {
  while (events.length > 0) {
    const { writer } = CATALOGUE[events[0].type];
    const end = events.findIndex(({ type }) => CATALOGUE[type].writer !== writer);
    const run = events.splice(0, end === -1 ? events.length : end);
    const payload = encodeCommit(randomUUID(), 0, [encodeEvents(run, writer)]);
    await log.append(shardOf(run[0].employee, log.shards), writer, payload);
  }
}

export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export function recordingLogger() {
  const lines = [];
  return { lines, logger: pino({}, { write: (line) => lines.push(JSON.parse(line)) }) };
}

export function eventually(check) {
  return vi.waitFor(check, { timeout: 20_000, interval: 25 });
}
