import { setMaxListeners } from 'node:events';
import { Socket } from 'node:net';
import pg from 'pg';
import { DataSource, QueryFailedError, type EntityManager, type QueryRunner } from 'typeorm';
import { MIGRATIONS } from './migrations/index.js';
import type { Query } from './query.js';
import { TABLES } from './tables/index.js';

export const LIVE_SCHEMA = 'onduty';
/** A rebuild fills the first, and moves the live tables to the second. */
export const NEW_SCHEMA = 'onduty_rebuild';
export const OLD_SCHEMA = 'onduty_retired';

const APPLICATION_NAME = 'onduty';
const CONNECT_TIMEOUT_MS = 3000;
const LOCK_TIMEOUT_MS = 2000;
/** A transaction whose process has been silent for this long is taken for frozen. */
const FROZEN_AFTER_MS = 4000;

export const UNDEFINED_TABLE = '42P01';
export const LOCK_NOT_AVAILABLE = '55P03';

export function sqlStateOf(error: unknown): string | undefined {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  return cause instanceof pg.DatabaseError ? cause.code : undefined;
}

/** Postgres's own idle timeout would miss a process that froze halfway through a statement. */
const END_FROZEN_TRANSACTIONS = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE application_name = '${APPLICATION_NAME}'
    AND datname = current_database() AND usename = current_user
    AND xact_start IS NOT NULL AND wait_event_type = 'Client'
    AND state_change < now() - interval '${FROZEN_AFTER_MS} ms'`;

/** A lost connection fails its queries. Left unheard, its event would also end the process. */
class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

/** One schema of tables. It connects when it is used, and again after any failure. */
export class Database {
  private readonly closing = new AbortController();
  private source: Promise<DataSource> | undefined;

  constructor(
    private readonly url: string,
    readonly schema = LIVE_SCHEMA,
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  /** For reading and writing rows. */
  transaction<Result>(work: Query<Result>): Promise<Result> {
    return this.underLock('pg_advisory_xact_lock_shared', work);
  }

  /** For changing the tables themselves: no other transaction on the schema runs meanwhile. */
  exclusively<Result>(work: Query<Result>): Promise<Result> {
    return this.underLock('pg_advisory_xact_lock', work);
  }

  /** A connection of the caller's own, outside any transaction. */
  async session(): Promise<QueryRunner> {
    return (await this.connect()).createQueryRunner();
  }

  /** Cuts the connections instead of waiting for a server that may never answer. */
  close(): void {
    this.closing.abort();
    void this.source?.then((source) => source.destroy()).catch(() => undefined);
  }

  private async underLock<Result>(lock: string, work: Query<Result>): Promise<Result> {
    const source = await this.connect();
    try {
      return await source.transaction(async (manager: EntityManager) => {
        // A crash may lose the last transactions, whole. They are projected again from the log.
        await manager.query(`
          SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
          SET LOCAL synchronous_commit = off;
          SET LOCAL search_path = ${this.schema};
          SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS};
          SELECT ${lock}(hashtext('${this.schema} tables'))`);
        return work(manager);
      });
    } catch (error) {
      if (sqlStateOf(error) === LOCK_NOT_AVAILABLE) await source.query(END_FROZEN_TRANSACTIONS);
      throw error;
    }
  }

  private async connect(): Promise<DataSource> {
    this.closing.signal.throwIfAborted();
    this.source ??= this.open().catch((error: unknown) => {
      this.source = undefined;
      throw error;
    });
    return this.source;
  }

  private open(): Promise<DataSource> {
    const { signal } = this.closing;
    return new DataSource({
      type: 'postgres',
      driver: pg,
      url: this.url,
      schema: this.schema,
      entities: TABLES,
      migrations: MIGRATIONS,
      installExtensions: false,
      applicationName: APPLICATION_NAME,
      connectTimeoutMS: CONNECT_TIMEOUT_MS,
      extra: {
        Client,
        pipeline: true,
        stream: () => new Socket({ signal }),
        keepAlive: true,
        keepAliveInitialDelayMillis: 10_000,
      },
    }).initialize();
  }
}
