import { Broker, everyShard, openLog, shapeFor } from '@onduty/log';
import pg from 'pg';
import { pino } from 'pino';
import { until } from '../../support/processes.js';

/** Brings the log to rest, and counts each node's commits. Reads every table live, and rebuilt. */
export async function readAtRest({ environmentOf, nats, services, command }) {
  const env = environmentOf('cli');
  const stop = (some) => Promise.all(some.map((service) => service.stop()));
  const database = new pg.Client(env.ONDUTY_DATABASE_URL);
  await database.connect();
  try {
    await stop(services.filter(({ role }) => role !== 'projector'));
    await untilProjected(database, env);
    await stop(services.filter(({ role }) => role === 'projector'));

    const commits = await commitsOnceReplicated(nats);
    const live = await readTables(database);
    await command('rebuild');
    return { commits, tables: { live, rebuilt: await readTables(database) } };
  } finally {
    await database.end();
  }
}

/** The log is at rest, so every node must come to the same count. A check says if they do not. */
async function commitsOnceReplicated(nats) {
  const agree = async () => new Set(Object.values(await nats.commits())).size === 1;
  await until('the same log on every node', agree, 120).catch(() => undefined);
  return nats.commits();
}

async function untilProjected(database, env) {
  const logger = pino({ level: 'silent' });
  const broker = await Broker.connect(env.ONDUTY_NATS_URL, logger);
  try {
    const log = await openLog(broker, shapeFor(env), logger);
    await until('the projectors at the end of the log', async () => {
      const heads = await Promise.all(everyShard(log).map((shard) => log.lastSequence(shard)));
      const { rows } = await database.query('SELECT shard, sequence FROM onduty.checkpoints');
      return rows.length > 0 && rows.every(({ shard, sequence }) => +sequence === heads[shard]);
    });
  } finally {
    await broker.close();
  }
}

/** The rows of each table, as JSON texts. */
async function readTables(database) {
  const tables = {};
  const listed = await database.query(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'onduty'`,
  );
  for (const { tablename } of listed.rows) {
    const { rows } = await database.query(
      `SELECT to_jsonb(t)::text AS row FROM onduty.${pg.escapeIdentifier(tablename)} t`,
    );
    tables[tablename] = rows.map(({ row }) => row);
  }
  return tables;
}
