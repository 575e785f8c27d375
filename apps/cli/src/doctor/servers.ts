import type { Finding } from '@onduty/channels';
import { requiredSetting, type Settings } from '@onduty/config';
import { reasonOf } from '@onduty/kernel';
import {
  assertNotLost,
  Broker,
  durabilityOf,
  findLog,
  LostLogError,
  NotDurableError,
  type Durability,
} from '@onduty/log';
import { traceIn } from '@onduty/projections';
import { createLogger } from '@onduty/service';
import pg from 'pg';
import { joinInstallation } from '../installation.js';
import { sayOnStderr } from '../terminal.js';
import type { Check } from './employee.js';

const CONNECT_TIMEOUT_MS = 5000;

/** Embedded servers that are not running are started for it, and stopped again. */
export async function checkServers(given: Settings): Promise<Check[]> {
  let installation;
  try {
    installation = await joinInstallation(given, {
      say: sayOnStderr,
      onFatal: (error) => sayOnStderr(reasonOf(error)),
    });
  } catch (error) {
    if (error instanceof LostLogError) return [{ subject: 'NATS', findings: [problemOf(error)] }];
    const fix = 'Install them, or set ONDUTY_NATS_URL and ONDUTY_DATABASE_URL.';
    return [
      {
        subject: 'The embedded servers',
        findings: [{ status: 'problem', what: reasonOf(error), fix }],
      },
    ];
  }

  const { settings } = installation;
  const unreachable =
    (variable: string) =>
    (error: unknown): Finding =>
      error instanceof LostLogError
        ? problemOf(error)
        : { ...problemOf(error), fix: `Check that it runs, and ${variable}.` };
  const [nats, postgres] = await Promise.all([
    checkNats(settings, given.ONDUTY_NATS_URL === undefined).catch(unreachable('ONDUTY_NATS_URL')),
    checkPostgres(settings).catch(unreachable('ONDUTY_DATABASE_URL')),
  ]);
  await installation.close();
  return [
    { subject: 'NATS', findings: [nats] },
    { subject: 'PostgreSQL', findings: [postgres] },
  ];
}

function problemOf(error: unknown): Finding {
  return { status: 'problem', what: reasonOf(error) };
}

async function checkNats(settings: Settings, isEmbedded: boolean): Promise<Finding> {
  const logger = createLogger('doctor', { ...settings, ONDUTY_LOG_LEVEL: 'silent' });
  const broker = await Broker.connect(requiredSetting(settings, 'ONDUTY_NATS_URL'), logger);
  try {
    const { version = '', jetstream } = broker.connection.info ?? {};
    if (!jetstream) {
      const fix = 'Start it with jetstream { sync_interval: always }.';
      return { status: 'problem', what: 'JetStream is off', fix };
    }
    // A Postgres that cannot be read has a finding of its own.
    const databaseUrl = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
    const trace = await traceIn(databaseUrl).catch(() => undefined);
    await assertNotLost(trace, await findLog(broker, logger));
    return findingOf(version, isEmbedded ? 'synced' : await durabilityOf(broker, settings));
  } finally {
    await broker.close();
  }
}

function findingOf(version: string, durability: Durability): Finding {
  if (durability === 'neither') return problemOf(new NotDurableError());
  const what = `Version ${version}, with JetStream`;
  if (durability !== 'unknown') return { status: 'ok', what };
  return {
    status: 'warning',
    what: `${what}. It keeps one copy of the log, and does not say whether it syncs it`,
    fix: 'See that it has sync_interval: always, or set ONDUTY_NATS_MONITORING_URL to have that checked.',
  };
}

async function checkPostgres(settings: Settings): Promise<Finding> {
  const connectionString = requiredSetting(settings, 'ONDUTY_DATABASE_URL');
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect();
  try {
    const { rows } = await client.query<{ version: string; may_create: boolean }>(
      `SELECT current_setting('server_version') AS version,
              has_database_privilege(current_database(), 'CREATE') AS may_create`,
    );
    if (rows[0]?.may_create) return { status: 'ok', what: `Version ${rows[0].version}` };
    return {
      status: 'problem',
      what: 'Its user may not create schemas',
      fix: 'Grant it CREATE on the database.',
    };
  } finally {
    await client.end();
  }
}
