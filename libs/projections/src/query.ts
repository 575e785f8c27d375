import type { EntityManager, EntitySchema, SelectQueryBuilder } from 'typeorm';
import type { LogPosition, Row } from './projection.js';

export type Query<Result> = (manager: EntityManager) => Promise<Result>;

export interface PageRequest {
  limit: number;
  after?: LogPosition;
}

export interface Page<R> {
  rows: R[];
  /** What to ask for rows after, if there are more. */
  next?: LogPosition;
}

/** Reads a page of an employee's rows. */
export type Listing<R> = (employee: string, page: PageRequest) => Query<Page<R>>;

export function rowsOf<R extends Row>(
  manager: EntityManager,
  table: EntitySchema<R>,
  employee: string,
): SelectQueryBuilder<R> {
  return manager.createQueryBuilder(table, 'item').where('item.employee = :employee', { employee });
}

type Direction = 'ASC' | 'DESC';

export function inLogOrder<R extends Row>(
  items: SelectQueryBuilder<R>,
  direction: Direction,
): SelectQueryBuilder<R> {
  return items.orderBy('item.sequence', direction).addOrderBy('item.position', direction);
}

/** By their place in the log, so that a row which is added meanwhile shifts no page. */
export async function pageOf<R extends Row>(
  items: SelectQueryBuilder<R>,
  { limit, after }: PageRequest,
  direction: Direction = 'ASC',
): Promise<Page<R>> {
  const beyond = direction === 'ASC' ? '>' : '<';
  if (after)
    items.andWhere(`(item.sequence, item.position) ${beyond} (:sequence, :position)`, after);
  const found = await inLogOrder(items, direction)
    .limit(limit + 1)
    .getMany();
  const rows = found.slice(0, limit);
  const last = found.length > limit ? rows.at(-1) : undefined;
  return { rows, next: last && { sequence: last.sequence, position: last.position } };
}

export function listingOf<R extends Row>(
  table: EntitySchema<R>,
  narrow?: (rows: SelectQueryBuilder<R>) => unknown,
  direction?: Direction,
): Listing<R> {
  return (employee, page) => (manager) => {
    const rows = rowsOf(manager, table, employee);
    narrow?.(rows);
    return pageOf(rows, page, direction);
  };
}
