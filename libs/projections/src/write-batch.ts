import type { EntityManager, EntitySchema } from 'typeorm';
import { moveCheckpoint, type LogIdentity } from './checkpoints.js';
import type { Database } from './database.js';
import type { Batch } from './feed.js';
import { addMessages, amendMessages, messagesIn } from './history/write.js';
import { WorkingSet, type PlacedEvent, type Projection, type Row } from './projection.js';
import { storableJson } from './storable.js';
import { eventRow, eventsTable } from './tables/events.js';
import { PROJECTIONS } from './tables/index.js';
import { outgoing, type OutgoingRow } from './tables/outgoing.js';

/** Writes all of a batch, or nothing and false if the checkpoint is not where the batch begins. */
export function writeBatch(database: Database, log: LogIdentity, batch: Batch): Promise<boolean> {
  return database.transaction(async (manager) => {
    if (!(await moveCheckpoint(manager, log, batch))) return false;
    // Queries go out together, since on a busy event loop each round trip waits a whole turn of it.
    // A write never waits for another query, or it could follow the rollback of a failed batch.
    const events = batch.events.map(({ event, place }) => eventRow(event, place));
    const [, , loaded] = await Promise.all([
      // The statistics of a table that is filling fast are stale, and make a scan of it look cheap.
      manager.query('SET LOCAL enable_seqscan = off'),
      write(manager, insertInto(manager, eventsTable), events),
      Promise.all(PROJECTIONS.map((projection) => load(manager, projection, batch.events))),
    ]);
    const changes = loaded.map((rows) => ({
      table: rows.projection.table,
      rows: rows.apply(batch.events),
    }));
    const sends = changes.find(({ table }) => table.options.name === outgoing.table.options.name);
    await Promise.all([
      ...changes.map(({ table, rows }) => write(manager, upsertInto(manager, table), rows)),
      addMessages(manager, messagesIn(batch.events, (sends?.rows ?? []) as OutgoingRow[])),
    ]);
    await amendMessages(manager, batch.events);
    return true;
  });
}

async function load(
  manager: EntityManager,
  projection: Projection<Row>,
  events: PlacedEvent[],
): Promise<WorkingSet<Row>> {
  const rows = new WorkingSet(projection);
  const asked = new Set<string>();
  let ids = idsRead(projection, events);
  while (ids.length > 0) {
    for (const id of ids) asked.add(id);
    const found = await manager
      .createQueryBuilder(projection.table, 'item')
      .where('item.id = ANY (:ids)', { ids })
      .getMany();
    for (const row of found) rows.add(row);
    ids = found.flatMap((row) => projection.linked?.(row) ?? []).filter((id) => !asked.has(id));
  }
  return rows;
}

function idsRead(projection: Projection<Row>, events: PlacedEvent[]): string[] {
  const ids = new Set<string>();
  for (const { event } of events) for (const id of projection.reads(event)) ids.add(id);
  return [...ids];
}

async function write(manager: EntityManager, statement: string, rows: Row[]): Promise<void> {
  if (rows.length > 0) await manager.query(statement, [storableJson(rows)]);
}

/** Takes any number of rows as one JSON parameter, where TypeORM would bind every value. */
function insertInto<R>(manager: EntityManager, table: EntitySchema<R>): string {
  const { tableName, columns } = manager.dataSource.getMetadata(table);
  const names = columns.map(({ databaseName }) => databaseName);
  const fields = columns.map(({ propertyName, type }) => `"${propertyName}" ${String(type)}`);
  return `
    INSERT INTO ${tableName} (${names.join(', ')})
    SELECT * FROM json_to_recordset($1) AS given (${fields.join(', ')})`;
}

function upsertInto(manager: EntityManager, table: EntitySchema<Row>): string {
  const updates = manager.dataSource
    .getMetadata(table)
    .columns.map(({ databaseName }) => `${databaseName} = excluded.${databaseName}`);
  return `${insertInto(manager, table)}
    ON CONFLICT (id, employee) DO UPDATE SET ${updates.join(', ')}`;
}
