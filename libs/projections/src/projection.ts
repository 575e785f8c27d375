import type { LogEvent } from '@onduty/kernel';
import type { EntitySchema } from 'typeorm';

/** Where an event is in the log: its commit, and its index in that commit. */
export interface LogPosition {
  sequence: number;
  position: number;
}

export interface PlacedEvent {
  event: LogEvent;
  place: LogPosition;
}

/** A row has the place of the event that made it, which is its order in a list. */
export interface Row extends LogPosition {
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
  apply(event: LogEvent, place: LogPosition, find: Find<R>): R[];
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
