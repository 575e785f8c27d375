import { everyShard, type Log } from '@onduty/log';
import type { Logger } from 'pino';
import { MigrationExecutor, type EntityManager } from 'typeorm';
import { z } from 'zod';
import { sqlStateOf, UNDEFINED_TABLE, type Database } from './database.js';
import { TABLES } from './tables/index.js';

export type LogIdentity = Pick<Log, 'incarnation' | 'shards'>;

/** For each shard, the last commit whose events are in the tables. */
export type Checkpoints = Map<number, number>;

const Stored = z.array(z.object({ shard: z.int(), sequence: z.coerce.number() }));

/** Those of another incarnation do not count. */
export async function readCheckpoints(
  manager: EntityManager,
  { incarnation }: LogIdentity,
): Promise<Checkpoints> {
  const rows = Stored.parse(
    await manager.query('SELECT shard, sequence FROM checkpoints WHERE incarnation = $1', [
      incarnation,
    ]),
  );
  return new Map(rows.map(({ shard, sequence }) => [shard, sequence]));
}

/** Turns the failure of a query on tables that are not there into `undefined`. */
export function unlessMissing(error: unknown): undefined {
  if (sqlStateOf(error) !== UNDEFINED_TABLE) throw error;
  return undefined;
}

/** False if it is no longer at `from`. Its row stays locked until the transaction ends. */
export async function moveCheckpoint(
  manager: EntityManager,
  { incarnation }: LogIdentity,
  { shard, from, to }: { shard: number; from: number; to: number },
): Promise<boolean> {
  const [, moved] = await manager.query<[unknown, number]>(
    'UPDATE checkpoints SET sequence = $1 WHERE shard = $2 AND incarnation = $3 AND sequence = $4',
    [to, shard, incarnation, from],
  );
  return moved === 1;
}

/**
 * Makes or migrates the tables, and empties them unless they hold a beginning of this log.
 * Resolves with true if it thereby threw away what another log had put there.
 */
export function prepareTables(database: Database, log: Log): Promise<boolean> {
  return database.exclusively(async (manager) => {
    await manager.query(`CREATE SCHEMA IF NOT EXISTS ${database.schema}`);
    await new MigrationExecutor(manager.dataSource, manager.queryRunner).executePendingMigrations();
    if (await belongTo(log, await readCheckpoints(manager, log))) return false;

    const filled = await manager.query<unknown[]>('SELECT FROM checkpoints WHERE sequence > 0');
    const names = TABLES.map(({ options }) => options.name);
    await manager.query(`TRUNCATE checkpoints, ${names.join(', ')}`);
    await manager.query(
      'INSERT INTO checkpoints (shard, incarnation, sequence) SELECT unnest($1::int[]), $2, 0',
      [everyShard(log), log.incarnation],
    );
    return filled.length > 0;
  });
}

/** For the live tables, whose emptying may be the only sign that a log was lost. */
export async function prepareOrWarn(database: Database, log: Log, logger: Logger): Promise<void> {
  if (await prepareTables(database, log)) {
    logger.warn(
      'Postgres held another log and was emptied. Unless you restored or erased, the log was lost',
    );
  }
}

/** A log that was put back from a copy of its files keeps its incarnation, but is shorter. */
async function belongTo(log: Log, checkpoints: Checkpoints): Promise<boolean> {
  const fits = everyShard(log).map(async (shard) => {
    const checkpoint = checkpoints.get(shard);
    return checkpoint !== undefined && checkpoint <= (await log.lastSequence(shard));
  });
  return (await Promise.all(fits)).every(Boolean);
}
