import type { LogEvent } from '@onduty/events';
import { EntitySchema, EntitySchemaOptions, type EntitySchemaColumnOptions } from 'typeorm';

/** Where an event is in the log: its commit, and its index in that commit. */
export interface Place {
  sequence: number;
  position: number;
}

export interface PlacedEvent {
  event: LogEvent;
  place: Place;
}

/** A row has the place of the event that made it, which is its order in a list. */
export interface Row extends Place {
  employee: string;
  id: string;
}

/** Finds a row of the event's employee by its id. */
export type Find<R> = (id: string) => R | undefined;

/** One table, and the pure rule by which events change it. */
export interface Projection<R extends Row> {
  table: EntitySchema<R>;
  /** The ids of the rows that `apply` looks for. */
  reads(event: LogEvent): string[];
  /** The ids that `apply` may go on to look for once it has found a row. */
  linked?(row: R): string[];
  /** Returns the rows that are new or changed. */
  apply(event: LogEvent, place: Place, find: Find<R>): R[];
}

/** The rows of a table that a batch of events concerns, and what the batch makes of them. */
export class WorkingSet<R extends Row> {
  private readonly rows = new Map<string, R>();

  constructor(readonly projection: Projection<R>) {}

  add(row: R): void {
    this.rows.set(identity(row.employee, row.id), row);
  }

  /** Returns each row that changed, once, as the last event left it. */
  apply(events: PlacedEvent[]): R[] {
    const changed = new Map<string, R>();
    let employee = '';
    const find = (id: string) => this.rows.get(identity(employee, id));
    for (const { event, place } of events) {
      employee = event.employee;
      for (const row of this.projection.apply(event, place, find)) {
        const key = identity(row.employee, row.id);
        this.rows.set(key, row);
        changed.set(key, row);
      }
    }
    return [...changed.values()];
  }
}

function identity(employee: string, id: string): string {
  return `${employee} ${id}`;
}

/** `pg` gives a bigint as text, and every number in the log is a safe integer. */
export const wholeNumber: EntitySchemaColumnOptions = {
  type: 'bigint',
  transformer: { from: Number, to: (value: unknown) => value },
};

/** Rows keep instants as the log has them, which spares parsing and printing each. */
export const isoInstant: EntitySchemaColumnOptions = {
  type: 'timestamptz',
  transformer: {
    from: (date: Date | null) => date?.toISOString() ?? null,
    to: (value: unknown) => value,
  },
};

export const ROW_COLUMNS = {
  id: { type: 'text', primary: true },
  employee: { type: 'text', primary: true },
  sequence: wholeNumber,
  position: { type: 'integer' },
} satisfies Record<keyof Row, EntitySchemaColumnOptions>;

/** Describes to TypeORM a table that a migration has made, with its columns in snake case. */
export function tableOf<R>(
  name: string,
  properties: Record<keyof R, EntitySchemaColumnOptions>,
): EntitySchema<R> {
  const columns = { ...properties };
  for (const property in properties) {
    const column = property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    columns[property] = { ...properties[property], name: column };
  }
  return new EntitySchema(
    Object.assign(new EntitySchemaOptions<R>(), { name, tableName: name, columns }),
  );
}
