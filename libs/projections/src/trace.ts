import type { Entry, Trace } from '@onduty/log';
import pg from 'pg';
import { z } from 'zod';
import { keyOf } from './storable.js';

// Every service may load this file, so it does without TypeORM.

const TIMEOUT_MS = 3000;
const UNDEFINED_TABLE = '42P01';

/** Tables with no employee in them hold nothing that could be lost. */
export const SELECT_TRACE = `
  SELECT shard, incarnation, sequence, (
    SELECT to_json(last) FROM employees, LATERAL (
      SELECT employee, sequence, id FROM events
      WHERE employee = employees.id ORDER BY sequence DESC LIMIT 1
    ) AS last ORDER BY last.sequence DESC LIMIT 1
  ) AS newest
  FROM checkpoints WHERE EXISTS (SELECT FROM employees)`;

const Rows = z.array(
  z.object({
    shard: z.int(),
    incarnation: z.string(),
    sequence: z.coerce.number(),
    newest: z.object({ employee: z.string(), sequence: z.int(), id: z.string() }).nullable(),
  }),
);
const Commit = z.object({ events: z.array(z.object({ id: z.unknown() })) });

export function traceOf(selected: unknown): Trace | undefined {
  const rows = Rows.parse(selected);
  if (!rows[0]) return undefined;
  const { incarnation, newest } = rows[0];
  return {
    incarnation,
    sequences: new Map(rows.map(({ shard, sequence }) => [shard, sequence])),
    newest: newest ? { ...newest, isIn: (entry) => holds(entry, newest.id) } : undefined,
  };
}

/** By its id alone, so that an event which this release cannot read still counts. */
function holds({ payload }: Entry, key: string): boolean {
  try {
    const { events } = Commit.parse(JSON.parse(payload));
    return events.some(({ id }) => keyOf(String(id)) === key);
  } catch {
    // Rubbish from ingress.
    return false;
  }
}

/** Of the log from which the live tables were filled, if they were. */
export async function traceIn(databaseUrl: string): Promise<Trace | undefined> {
  const client = new pg.Client({
    connectionString: databaseUrl,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
  });
  client.on('error', () => undefined);
  try {
    await client.connect();
    await client.query('BEGIN; SET LOCAL search_path = onduty');
    return traceOf((await client.query(SELECT_TRACE)).rows);
  } catch (error) {
    if (error instanceof pg.DatabaseError && error.code === UNDEFINED_TABLE) return undefined;
    throw error;
  } finally {
    // A frozen server would never answer the goodbye.
    void client.end().catch(() => undefined);
  }
}
