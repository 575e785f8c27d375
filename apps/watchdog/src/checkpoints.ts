import type { Probe } from '@onduty/incidents';
import { reasonOf } from '@onduty/kernel';
import pg from 'pg';
import { z } from 'zod';

const TIMEOUT_MS = 3000;
const UNDEFINED_TABLE = '42P01';

const Rows = z.array(z.object({ shard: z.int(), sequence: z.coerce.number() }));

/** Returns a function that reads how far the projector has come with one log. */
export function checkpointsAt(url: string): (incarnation: string | undefined) => Promise<Probe> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'onduty-watchdog',
    max: 1,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
  });
  // The pool drops an idle connection that breaks, and the next query finds out why.
  pool.on('error', () => undefined);

  return async (incarnation) => {
    try {
      const { rows } = await pool.query(
        'SELECT shard, sequence FROM onduty.checkpoints WHERE incarnation = $1',
        [incarnation],
      );
      return { positions: new Map(Rows.parse(rows).map((row) => [row.shard, row.sequence])) };
    } catch (error) {
      // Postgres has answered. It is the projector that has not made its tables.
      const isMissing = error instanceof pg.DatabaseError && error.code === UNDEFINED_TABLE;
      return isMissing ? { positions: new Map() } : { problem: reasonOf(error) || 'no connection' };
    }
  };
}
