import { CATALOGUE } from '@onduty/employee';
import { Envelope, type EventOf, type EventType, type LogEvent } from '@onduty/kernel';
import { z } from 'zod';
import type { LogPosition } from '../projection.js';
import { listingOf, rowsOf, type Listing, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { ROW_COLUMNS, tableOf, type RowOf } from '../table.js';

export const EventRow = Envelope.extend({
  type: z.enum(Object.keys(CATALOGUE) as EventType[]),
  /** The name by which people know what it is about, if that is not its own id. */
  subjectId: z.string().nullable(),
  data: z.record(z.string(), z.unknown()).describe('Its fields depend on `type`'),
});
export type EventRow = RowOf<typeof EventRow>;

/** Rows are only ever added. They are keyed by place, since nothing makes an event's id unique. */
export const eventsTable = tableOf('events', EventRow, {
  id: { type: 'text' },
  sequence: { ...ROW_COLUMNS.sequence, primary: true },
  position: { ...ROW_COLUMNS.position, primary: true },
});

export function eventRow(event: LogEvent, { sequence, position }: LogPosition): EventRow {
  const { employee, type, traceId, causeId, origin, data } = event;
  const subject = subjectOf(event);
  return {
    employee,
    sequence,
    position,
    id: keyOf(event.id),
    type,
    at: storableInstant(event.at),
    traceId,
    causeId: causeId === null ? null : keyOf(causeId),
    subjectId: subject === undefined ? null : keyOf(subject),
    origin,
    data,
  };
}

function subjectOf({ type, data }: LogEvent): string | undefined {
  if (type === 'message.received') return data.externalId;
  if (type === 'message.withdrawn' || type === 'message.settled') return data.messageId;
  if (type === 'message.queued' && data.resends !== undefined) return data.resends;
  if (type === 'approval.requested') return data.code;
  if (type === 'approval.settled') return data.approvalId;
  // The id of this event is its run's, so the routine's name leads to all of its runs.
  if (type === 'run.queued') return data.routine;
  if ('runId' in data) return data.runId;
  if ('routine' in data && type !== 'poll.started') return data.routine;
  if ('taskId' in data) return data.taskId;
  if ('commitmentId' in data) return data.commitmentId;
  if ('memoryId' in data) return data.memoryId;
  if ('skillId' in data) return data.skillId;
  if ('tokenId' in data) return data.tokenId;
  return undefined;
}

/** The rows of one type, as the events that they were written from. */
export function typed<Type extends EventType>(rows: EventRow[], type: Type): EventOf<Type>[] {
  return rows.filter((row) => row.type === type) as unknown as EventOf<Type>[];
}

/** By the ids under which they are stored. */
export function eventsNamed<Type extends EventType>(
  employee: string,
  type: Type,
  ids: string[],
): Query<Map<string, EventOf<Type>>> {
  return async (manager) => {
    const rows = await rowsOf(manager, eventsTable, employee)
      .andWhere('item.id = ANY (:ids)', { ids: ids.map(keyOf) })
      .getMany();
    return new Map(typed(rows, type).map((event) => [event.id, event]));
  };
}

export function listEvents(type?: EventType, traceId?: string): Listing<EventRow> {
  return listingOf(eventsTable, (events) => {
    if (type) events.andWhere({ type });
    if (traceId) events.andWhere({ traceId });
  });
}

/** UNION rather than UNION ALL, so that even a cycle of causes ends. */
const ANCESTRY = `
  WITH RECURSIVE ancestry (id) AS (
    SELECT CAST(:id AS text) COLLATE "C"
    UNION
    SELECT (
      SELECT cause_id FROM events
      WHERE events.id = ancestry.id AND events.employee = :employee
      LIMIT 1
    ) FROM ancestry
  )
  SELECT id FROM ancestry`;

/** An event and its ancestors. A cause is logged before its effect, so the root comes first. */
export function listChain(id: string): Listing<EventRow> {
  return listingOf(eventsTable, (events) =>
    events.andWhere(`item.id = ANY (ARRAY(${ANCESTRY}))`, { id: keyOf(id) }),
  );
}
