import { instant, type EventOf } from '@onduty/kernel';
import { MemoryKind } from '@onduty/memory';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { listingOf, type Listing } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';
import { personId, tableOf, type RowOf } from '../table.js';

export const MEMORY_STATUSES = ['active', 'retired'] as const;
type MemoryStatus = (typeof MEMORY_STATUSES)[number];

export const MemoryRow = z.object({
  id: z.string(),
  code: z.string().describe('What people call it in chat'),
  kind: MemoryKind,
  text: z.string(),
  person: personId,
  private: z.boolean().describe("It enters only that person's direct turns"),
  status: z.enum(MEMORY_STATUSES),
  replacedBy: z.string().nullable(),
  sourceEventId: z.string().describe('The event that it was learned from'),
  createdAt: instant,
  retiredAt: instant.nullable(),
});
export type MemoryRow = RowOf<typeof MemoryRow>;

const table = tableOf('memories', MemoryRow);

export const memories: Projection<MemoryRow> = {
  table,
  reads: ({ type, data }) => (type === 'memory.retired' ? [keyOf(data.memoryId)] : []),

  apply(event, place, find) {
    if (event.type === 'memory.saved') return [saved(event, place)];
    if (event.type !== 'memory.retired') return [];
    const { memoryId, replacedBy = null } = event.data;
    const memory = find(keyOf(memoryId));
    if (memory?.status !== 'active') return [];
    return [{ ...memory, status: 'retired', replacedBy, retiredAt: storableInstant(event.at) }];
  },
};

function saved({ employee, at, data }: EventOf<'memory.saved'>, place: LogPosition): MemoryRow {
  const { memoryId, code, kind, text, person, sourceEventId } = data;
  return {
    code,
    kind,
    text,
    person,
    private: data.private,
    sourceEventId,
    employee,
    id: keyOf(memoryId),
    ...place,
    status: 'active',
    replacedBy: null,
    createdAt: storableInstant(at),
    retiredAt: null,
  };
}

/** With `people`, only those that were learned from one of them. */
export function listMemories(
  { status, kind }: { status: MemoryStatus; kind?: MemoryKind },
  people?: string[],
): Listing<MemoryRow> {
  return listingOf(table, (rows) => {
    rows.andWhere({ status });
    if (kind) rows.andWhere({ kind });
    if (people) rows.andWhere('item.person = ANY (:people)', { people });
  });
}
