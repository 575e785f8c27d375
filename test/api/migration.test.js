import { readSettings } from '@onduty/config';
import { Broker, openLog, STREAM } from '@onduty/log';
import { rebuildProjections } from '@onduty/projections';
import { awaitInfrastructure } from '@onduty/service';
import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { migrate } from '../../apps/projector/src/migrate/migrate.js';
import { DASHBOARD_VIEWS } from '../../libs/projections/src/migrations/dashboard-views.js';
import {
  realNats,
  realPostgres,
  recordingLogger,
  sql,
} from '../../libs/projections/src/servers.fixture.js';
import { busyDay, LEES_WORDS } from '../support/recovery.js';

const { logger } = recordingLogger();
const LOST = /The log is lost.*"onduty restore FILE".*"onduty start-afresh"/;

/** Turns the tables into those of 0.1.0, where the superuser had them, and the reader read them all. */
const AS_RELEASED = `
  DROP VIEW ${DASHBOARD_VIEWS.map((name) => `onduty.${name}`).join(', ')};
  DELETE FROM onduty.migrations WHERE name LIKE 'DashboardViews%';
  CREATE ROLE onduty_reader LOGIN PASSWORD 'word';
  ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO onduty_reader;
  ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO onduty_reader;
  GRANT USAGE ON SCHEMA onduty TO onduty_reader;
  GRANT SELECT ON ALL TABLES IN SCHEMA onduty TO onduty_reader`;

let nats, postgres, broker, log, options;

const urlOf = (username) =>
  Object.assign(new URL(postgres.url), { username, password: 'word' }).href;
const rebuild = (databaseUrl) => rebuildProjections({ databaseUrl, log, logger, onProgress() {} });

/** Every row of each table and view that the role may read. */
async function readBy(role) {
  const readable = await sql(
    urlOf(role),
    `SELECT relname, query_to_xml(format('TABLE onduty.%I', relname), true, false, '')::text AS rows
     FROM pg_class WHERE relnamespace = 'onduty'::regnamespace AND relkind IN ('r', 'v')
       AND has_table_privilege(oid, 'SELECT')`,
  );
  const text = readable.map(({ rows }) => rows).join();
  return {
    names: readable.map(({ relname }) => relname).sort(),
    words: LEES_WORDS.filter((word) => text.includes(word)),
  };
}

beforeAll(async () => {
  [nats, postgres] = await Promise.all([realNats(), realPostgres()]);
  broker = await Broker.connect(nats.url, logger);
  log = await openLog(broker, { shards: 1, replicas: 1 }, logger);
  const { world } = busyDay();
  await Promise.all(world.log.map(({ writer, payload }) => log.append(0, writer, payload)));
  await rebuild(postgres.url);
  await sql(postgres.url, AS_RELEASED);

  const env = {
    ONDUTY_NATS_URL: nats.url,
    ONDUTY_DATABASE_URL: urlOf('onduty_app'),
    ONDUTY_DATABASE_ADMIN_URL: postgres.url,
    ONDUTY_READER_PASSWORD: 'word',
  };
  options = { env, settings: readSettings(env), logger };
});

afterAll(async () => {
  await broker.close();
  await Promise.all([nats.remove(), postgres.remove()]);
});

it("takes people's words from Grafana's role, for good", async () => {
  expect((await readBy('onduty_reader')).words).toEqual(LEES_WORDS);
  const viewsAlone = { names: DASHBOARD_VIEWS.toSorted(), words: [] };
  await migrate(options);
  expect(await readBy('onduty_reader')).toEqual(viewsAlone);
  await migrate(options);
  await rebuild(urlOf('onduty_app'));
  expect(await readBy('onduty_reader')).toEqual(viewsAlone);
  expect(await sql(urlOf('onduty_reader'), 'TABLE dashboard_attempts')).toHaveLength(2);
});

it('gives the services a role that has the tables, and no power over the server', async () => {
  expect((await readBy('onduty_app')).words).toEqual(LEES_WORDS);
  for (const barred of ['CREATE ROLE mine', "SELECT pg_read_file('PG_VERSION')"]) {
    await expect(sql(urlOf('onduty_app'), barred)).rejects.toThrow('permission denied');
  }
});

it('makes no log in the place of a lost one, and no service runs on an empty one', async () => {
  const manager = await jetstreamManager(broker.connection);
  await manager.streams.delete(STREAM);
  await expect(migrate(options)).rejects.toThrow(LOST);

  const stopping = new AbortController();
  const withoutPostgres = awaitInfrastructure({
    settings: readSettings({ ONDUTY_NATS_URL: nats.url }),
    logger,
    signal: stopping.signal,
    onWaiting: () => stopping.abort(),
  });
  await expect(withoutPostgres).rejects.toThrow('NATS has no log yet');
  await expect(manager.streams.info(STREAM)).rejects.toThrow('not found');

  await openLog(broker, { shards: 1, replicas: 1 }, logger);
  await expect(awaitInfrastructure(options)).rejects.toThrow(LOST);
  expect((await readBy('onduty_app')).words).toEqual(LEES_WORDS);
});
