import { NotReadyError } from '@onduty/log';
import pg from 'pg';
import type { EntityManager } from 'typeorm';
import { LIVE_SCHEMA, NEW_SCHEMA, OLD_SCHEMA } from './database.js';
import { DASHBOARD_VIEWS } from './migrations/dashboard-views.js';
import { causeOfFailure } from './timeout.js';
import { TABLE_NAMES } from './tables/index.js';

export const READER = 'onduty_reader';

const CONNECT_TIMEOUT_MS = 3000;
const SCHEMAS = [LIVE_SCHEMA, NEW_SCHEMA, OLD_SCHEMA];

const { escapeIdentifier, escapeLiteral } = pg;

/** They would open every new table to it. */
const NO_DEFAULT_PRIVILEGES = `
  ALTER DEFAULT PRIVILEGES REVOKE ALL ON SCHEMAS FROM ${READER};
  ALTER DEFAULT PRIVILEGES REVOKE ALL ON TABLES FROM ${READER}`;

/** REASSIGN OWNED refuses the superuser that made the cluster. Sequences follow their tables. */
const STATEMENTS_THAT_HAND_OVER = `
  SELECT format('ALTER SCHEMA %I OWNER TO %I', nspname, $1::text) AS statement
  FROM pg_namespace WHERE nspname = ANY ($2) AND pg_get_userbyid(nspowner) <> $1
  UNION ALL
  SELECT format('ALTER TABLE %I.%I OWNER TO %I', nspname, relname, $1::text)
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE nspname = ANY ($2) AND relkind IN ('r', 'v') AND pg_get_userbyid(relowner) <> $1
  UNION ALL
  SELECT format('GRANT CONNECT, CREATE ON DATABASE %I TO %I', current_database(), $1::text)`;

/** Makes the role in the services' URL, which owns Onduty's schemas and may do nothing else. */
export async function admitServices(adminUrl: string, servicesUrl: string): Promise<void> {
  const { user, password } = new pg.Client(servicesUrl);
  if (!user || !password || user === new pg.Client(adminUrl).user) {
    throw new Error('ONDUTY_DATABASE_URL needs a user and a password of its own.');
  }
  await administer(adminUrl, async (client) => {
    await makeLogin(client, user, password);
    const { rows } = await client.query<{ statement: string }>(STATEMENTS_THAT_HAND_OVER, [
      user,
      SCHEMAS,
    ]);
    for (const { statement } of rows) await client.query(statement);
  });
}

/** Makes the role that dashboards read through. `confineReader` says what it may read. */
export function admitReader(adminUrl: string, password: string): Promise<void> {
  return administer(adminUrl, async (client) => {
    await makeLogin(client, READER, password);
    await client.query(`
      ALTER ROLE ${READER} SET search_path = ${LIVE_SCHEMA};
      ALTER ROLE ${READER} SET statement_timeout = '30s';
      ${NO_DEFAULT_PRIVILEGES}`);
    const leftovers = await client.query<{ nspname: string }>(
      'SELECT nspname FROM pg_namespace WHERE nspname = ANY ($1)',
      [[NEW_SCHEMA, OLD_SCHEMA]],
    );
    for (const { nspname } of leftovers.rows) {
      await client.query(`REVOKE ALL ON ALL TABLES IN SCHEMA ${nspname} FROM ${READER}`);
    }
  });
}

/** Leaves the reader, if there is one, the dashboards' views and no table. */
export async function confineReader(manager: EntityManager, schema: string): Promise<void> {
  const known = await manager.query<unknown[]>('SELECT FROM pg_roles WHERE rolname = $1', [READER]);
  if (known.length === 0) return;
  const tables = ['checkpoints', 'migrations', ...TABLE_NAMES];
  await manager.query(`
    ${NO_DEFAULT_PRIVILEGES};
    REVOKE ALL ON ${tables.join(', ')} FROM ${READER};
    GRANT USAGE ON SCHEMA ${schema} TO ${READER};
    GRANT SELECT ON ${DASHBOARD_VIEWS.join(', ')} TO ${READER}`);
}

async function makeLogin(client: pg.Client, role: string, password: string): Promise<void> {
  const known = await client.query('SELECT FROM pg_roles WHERE rolname = $1', [role]);
  const verb = known.rowCount === 0 ? 'CREATE' : 'ALTER';
  await client.query(
    `${verb} ROLE ${escapeIdentifier(role)} LOGIN PASSWORD ${escapeLiteral(password)}`,
  );
}

async function administer(url: string, work: (client: pg.Client) => Promise<void>): Promise<void> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  client.on('error', () => undefined);
  await client.connect().catch((cause: unknown) => {
    throw new NotReadyError(`Cannot reach Postgres: ${causeOfFailure(cause)}`, { cause });
  });
  try {
    // The lock keeps services out of the tables while those change hands.
    await client.query(`
      BEGIN;
      SET LOCAL synchronous_commit = on;
      SELECT pg_advisory_xact_lock(hashtext('${LIVE_SCHEMA} tables'))`);
    await work(client);
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
}
