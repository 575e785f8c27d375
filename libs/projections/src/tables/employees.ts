import type { EventOf, EventType } from '@onduty/kernel';
import { z } from 'zod';
import type { LogPosition, Projection } from '../projection.js';
import { pageOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf } from '../storable.js';
import { tableOf, type RowOf } from '../table.js';

/** Where several hold, the first counts. */
export const STANDINGS = ['restored', 'retired', 'paused', 'working'] as const;
type Standing = (typeof STANDINGS)[number];

const CHANGES: Partial<Record<EventType, { standing: Standing; holds: boolean }>> = {
  'employee.paused': { standing: 'paused', holds: true },
  'employee.resumed': { standing: 'paused', holds: false },
  'employee.restored': { standing: 'restored', holds: true },
  'employee.released': { standing: 'restored', holds: false },
  'employee.retired': { standing: 'retired', holds: true },
};

export const EmployeeRow = z.object({
  name: z.string(),
  /** 0 until the first configuration is adopted, which hires the employee. */
  configVersion: z.int(),
  /** Configurations that the coordinator has yet to adopt. */
  submissions: z.array(z.object({ id: z.string(), name: z.string() })),
  /** Those that hold. With none, it is working. */
  standings: z.array(z.enum(STANDINGS)),
});
export type EmployeeRow = RowOf<typeof EmployeeRow>;

const table = tableOf('employees', EmployeeRow);

export const employees: Projection<EmployeeRow> = {
  table,
  reads: ({ type, employee }) => (type.startsWith('config.') || type in CHANGES ? [employee] : []),

  apply(event, place, find) {
    if (event.type === 'config.submitted') return [submit(find(event.employee), event, place)];
    if (event.type === 'config.adopted') return adopt(find(event.employee), event, place);

    const change = CHANGES[event.type];
    const known = change && find(event.employee);
    if (!known) return [];
    const others = known.standings.filter((standing) => standing !== change.standing);
    return [{ ...known, standings: change.holds ? [...others, change.standing] : others }];
  },
};

function submit(
  known: EmployeeRow | undefined,
  { id, employee, data }: EventOf<'config.submitted'>,
  place: LogPosition,
): EmployeeRow {
  const { name } = data.config;
  const submissions = [...(known?.submissions ?? []), { id: keyOf(id), name }];
  if (known) return { ...known, submissions };
  return { employee, id: employee, ...place, name, configVersion: 0, submissions, standings: [] };
}

function adopt(
  known: EmployeeRow | undefined,
  { data }: EventOf<'config.adopted'>,
  place: LogPosition,
): EmployeeRow[] {
  const adopted = known?.submissions.find(({ id }) => id === keyOf(data.submissionId));
  if (!known || !adopted) return [];
  const submissions = known.submissions.filter((submission) => submission !== adopted);
  const standings = known.standings.filter((standing) => standing !== 'retired');
  const row = { ...known, name: adopted.name, configVersion: data.version, submissions, standings };
  // One that is hired while somebody pages through the list joins at its end.
  return [known.configVersion === 0 ? { ...row, ...place } : row];
}

export function listEmployees(
  { id }: { id?: string },
  page: PageRequest,
): Query<Page<EmployeeRow & { standing: Standing }>> {
  return async (manager) => {
    const rows = manager.createQueryBuilder(table, 'item').where('item.configVersion > 0');
    if (id) rows.andWhere({ id });
    const found = await pageOf(rows, page);
    return { ...found, rows: found.rows.map((row) => ({ ...row, standing: standingIn(row) })) };
  };
}

function standingIn({ standings }: EmployeeRow): Standing {
  return STANDINGS.find((standing) => standings.includes(standing)) ?? 'working';
}
