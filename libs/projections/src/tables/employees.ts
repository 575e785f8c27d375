import type { EventOf } from '@onduty/events';
import {
  ROW_COLUMNS,
  tableOf,
  wholeNumber,
  type Place,
  type Projection,
  type Row,
} from '../projection.js';
import { pageOf, type Page, type PageRequest, type Query } from '../query.js';
import { keyOf } from '../storable.js';

export interface EmployeeRow extends Row {
  name: string;
  /** 0 until the first configuration is adopted, which hires the employee. */
  configVersion: number;
  /** Configurations that the coordinator has yet to adopt. */
  submissions: { id: string; name: string }[];
}

const table = tableOf<EmployeeRow>('employees', {
  ...ROW_COLUMNS,
  name: { type: 'text' },
  configVersion: wholeNumber,
  submissions: { type: 'json' },
});

export const employees: Projection<EmployeeRow> = {
  table,
  reads: ({ type, employee }) => (type.startsWith('config.') ? [employee] : []),

  apply(event, place, find) {
    if (event.type === 'config.submitted') return [submit(find(event.employee), event, place)];
    if (event.type === 'config.adopted') return adopt(find(event.employee), event, place);
    return [];
  },
};

function submit(
  known: EmployeeRow | undefined,
  { id, employee, data }: EventOf<'config.submitted'>,
  place: Place,
): EmployeeRow {
  const { name } = data.config;
  const submissions = [...(known?.submissions ?? []), { id: keyOf(id), name }];
  if (known) return { ...known, submissions };
  return { employee, id: employee, ...place, name, configVersion: 0, submissions };
}

function adopt(
  known: EmployeeRow | undefined,
  { data }: EventOf<'config.adopted'>,
  place: Place,
): EmployeeRow[] {
  const adopted = known?.submissions.find(({ id }) => id === keyOf(data.submissionId));
  if (!known || !adopted) return [];
  const submissions = known.submissions.filter((submission) => submission !== adopted);
  const row = { ...known, name: adopted.name, configVersion: data.version, submissions };
  // One that is hired while somebody pages through the list joins at its end.
  return [known.configVersion === 0 ? { ...row, ...place } : row];
}

export function listEmployees(
  { id }: { id?: string },
  page: PageRequest,
): Query<Page<EmployeeRow>> {
  return (manager) => {
    const rows = manager.createQueryBuilder(table, 'item').where('item.configVersion > 0');
    if (id) rows.andWhere({ id });
    return pageOf(rows, page);
  };
}
