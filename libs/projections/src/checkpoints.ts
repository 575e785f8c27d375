import { assertNotLost, everyShard, type Log, type Trace } from '@onduty/log';
import { MigrationExecutor, type EntityManager } from 'typeorm';
import { z } from 'zod';
import { sqlStateOf, UNDEFINED_TABLE, type Database } from './database.js';
import { confineReader } from './roles.js';
import { TABLE_NAMES } from './tables/index.js';
import { SELECT_TRACE, traceOf } from './trace.js';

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
 * Makes or migrates the tables, and empties them unless they hold a beginning of this log. It
 * refuses if they are all that is left of a lost one.
 */
export function prepareTables(database: Database, log: Log): Promise<void> {
  return database.exclusively(async (manager) => {
    // Before the migrations, which may delete the checkpoints.
    await assertNotLost(await readTrace(manager), log);
    await manager.query(`CREATE SCHEMA IF NOT EXISTS ${database.schema}`);
    await new MigrationExecutor(manager.dataSource, manager.queryRunner).executePendingMigrations();
    await confineReader(manager, database.schema);
    if (await belongTo(log, await readCheckpoints(manager, log))) return;

    await manager.query(`TRUNCATE checkpoints, ${TABLE_NAMES.join(', ')}`);
    await manager.query(
      'INSERT INTO checkpoints (shard, incarnation, sequence) SELECT unnest($1::int[]), $2, 0',
      [everyShard(log), log.incarnation],
    );
  });
}

async function readTrace(manager: EntityManager): Promise<Trace | undefined> {
  const made = await manager.query<unknown[]>(
    `SELECT WHERE to_regclass('checkpoints') IS NOT NULL AND to_regclass('employees') IS NOT NULL`,
  );
  return made.length === 0 ? undefined : traceOf(await manager.query(SELECT_TRACE));
}

/** A log that was put back from a copy of its files keeps its incarnation, but is shorter. */
async function belongTo(log: Log, checkpoints: Checkpoints): Promise<boolean> {
  const fits = everyShard(log).map(async (shard) => {
    const checkpoint = checkpoints.get(shard);
    return checkpoint !== undefined && checkpoint <= (await log.lastSequence(shard));
  });
  return (await Promise.all(fits)).every(Boolean);
}
