import { assertNotLost, everyShard, type Log } from '@onduty/log';
import type { Logger } from 'pino';
import type { QueryRunner } from 'typeorm';
import { z } from 'zod';
import { prepareTables } from './checkpoints.js';
import {
  Database,
  LIVE_SCHEMA,
  LOCK_NOT_AVAILABLE,
  NEW_SCHEMA,
  OLD_SCHEMA,
  sqlStateOf,
} from './database.js';
import { Feed } from './feed.js';
import { causeOfFailure } from './timeout.js';
import { traceIn } from './trace.js';
import { writeBatch } from './write-batch.js';

/** The later passes take in what was written meanwhile, so that readers hardly wait afterwards. */
const PASSES = 3;
const SWAP_ATTEMPTS = 5;

export interface RebuildOptions {
  databaseUrl: string;
  log: Log;
  logger: Logger;
  /** Counts commits. `total` grows if the log does. */
  onProgress: (progress: { done: number; total: number }) => void;
  /** Stops it before the swap, leaving the live tables as they were. */
  signal?: AbortSignal;
}

/** Projects the whole log into new tables, and then puts them in place of the live ones. */
export async function rebuildProjections(options: RebuildOptions): Promise<{ events: number }> {
  const live = new Database(options.databaseUrl);
  const fresh = new Database(options.databaseUrl, NEW_SCHEMA);
  try {
    return await asOnlyRebuild(live, async (session) => {
      await assertNotLost(await traceIn(options.databaseUrl), options.log);
      await session.query(`DROP SCHEMA IF EXISTS ${NEW_SCHEMA}, ${OLD_SCHEMA} CASCADE`);
      await prepareTables(fresh, options.log);
      const events = await fill(fresh, options);
      options.signal?.throwIfAborted();
      await swap(live);
      await session.query(`DROP SCHEMA ${OLD_SCHEMA} CASCADE`);
      return { events };
    });
  } finally {
    live.close();
    fresh.close();
  }
}

/** Deletes every table, also where they are the last of a lost log. */
export async function dropProjections(databaseUrl: string): Promise<void> {
  const live = new Database(databaseUrl);
  try {
    await live.exclusively((manager) =>
      manager.query(`
        SET LOCAL synchronous_commit = on;
        DROP SCHEMA IF EXISTS ${LIVE_SCHEMA}, ${NEW_SCHEMA}, ${OLD_SCHEMA} CASCADE`),
    );
  } finally {
    live.close();
  }
}

const Locked = z.tuple([z.object({ locked: z.boolean() })]);

/** The lock belongs to a connection, so a rebuild that is killed lets go of it. */
async function asOnlyRebuild<Result>(
  database: Database,
  work: (session: QueryRunner) => Promise<Result>,
): Promise<Result> {
  const session = await database.session().catch((cause: unknown) => {
    throw new Error(`Cannot reach Postgres: ${causeOfFailure(cause)}`, { cause });
  });
  const key = `hashtext('${NEW_SCHEMA}')`;
  const [{ locked }] = Locked.parse(
    await session.query(`SELECT pg_try_advisory_lock(${key}) AS locked`),
  );
  if (!locked) throw new Error('Another rebuild is running on this database. Wait for it to end.');
  try {
    return await work(session);
  } finally {
    await session.query(`SELECT pg_advisory_unlock(${key})`).catch(() => undefined);
  }
}

/** Returns the number of events that it projected. */
async function fill(database: Database, options: RebuildOptions): Promise<number> {
  const { log, logger, onProgress, signal = new AbortController().signal } = options;
  const reached = new Map<number, number>();
  let events = 0;
  let done = 0;

  for (let pass = 0; pass < PASSES; pass++) {
    const heads = await Promise.all(everyShard(log).map((shard) => log.lastSequence(shard)));
    // The shards share one run of sequences, so the highest is the number of commits.
    const total = Math.max(...heads);
    for (const [shard, head] of heads.entries()) {
      let checkpoint = reached.get(shard) ?? 0;
      if (checkpoint >= head) continue;
      const feed = new Feed({ log, shard, after: checkpoint }, logger);
      try {
        while (checkpoint < head) {
          const batch = await feed.take(signal);
          if (!(await writeBatch(database, log, batch))) {
            throw new Error(`Something else changed the tables in ${NEW_SCHEMA}. Rebuild again.`);
          }
          checkpoint = batch.to;
          events += batch.events.length;
          done += batch.commits;
          onProgress({ done, total: Math.max(done, total) });
        }
      } finally {
        feed.close();
      }
      reached.set(shard, checkpoint);
    }
  }
  onProgress({ done, total: done });
  return events;
}

/** The checkpoints move with the tables, so the projectors go on from where the rebuild ended. */
async function swap(live: Database): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await live.exclusively((manager) =>
        manager.query(`
          SET LOCAL synchronous_commit = on;
          CREATE SCHEMA IF NOT EXISTS ${LIVE_SCHEMA};
          ALTER SCHEMA ${LIVE_SCHEMA} RENAME TO ${OLD_SCHEMA};
          ALTER SCHEMA ${NEW_SCHEMA} RENAME TO ${LIVE_SCHEMA}`),
      );
      return;
    } catch (error) {
      if (sqlStateOf(error) !== LOCK_NOT_AVAILABLE || attempt === SWAP_ATTEMPTS) throw error;
    }
  }
}
