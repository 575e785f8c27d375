import type { EventOf, MemoryKind } from '@onduty/events';
import {
  isoInstant,
  ROW_COLUMNS,
  tableOf,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, rowsOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf, storableInstant } from '../storable.js';

export const MEMORY_STATUSES = ['active', 'retired'] as const;
type MemoryStatus = (typeof MEMORY_STATUSES)[number];

export interface MemoryRow extends Row {
  code: string;
  kind: MemoryKind;
  text: string;
  person: string;
  private: boolean;
  status: MemoryStatus;
  replacedBy: string | null;
  sourceEventId: string;
  createdAt: string;
  retiredAt: string | null;
}

const table = tableOf<MemoryRow>('memories', {
  ...ROW_COLUMNS,
  code: { type: 'text' },
  kind: { type: 'text' },
  text: { type: 'text' },
  person: { type: 'text' },
  private: { type: 'boolean' },
  status: { type: 'text' },
  replacedBy: { type: 'text' },
  sourceEventId: { type: 'text' },
  createdAt: isoInstant,
  retiredAt: isoInstant,
});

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

function saved({ employee, at, data }: EventOf<'memory.saved'>, place: Place): MemoryRow {
  const { memoryId, ...memory } = data;
  return {
    ...memory,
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
  employee: string,
  { status, kind, people }: { status: MemoryStatus; kind?: MemoryKind; people?: string[] },
  page: PageRequest,
): Query<Page<MemoryRow>> {
  return (manager) => {
    const rows = rowsOf(manager, table, employee).andWhere({ status });
    if (kind) rows.andWhere({ kind });
    if (people) rows.andWhere('item.person = ANY (:people)', { people });
    return pageOf(rows, page);
  };
}
