import { EntitySchema, EntitySchemaOptions, type EntitySchemaColumnOptions } from 'typeorm';
import { z } from 'zod';
import type { Row } from './projection.js';

export type RowOf<Schema extends z.ZodObject> = Row & z.infer<Schema>;

export const personId = z.string().describe('A key of `people`, or `<channel>:<sender id>`');

/** `pg` gives a bigint as text, and every number in the log is a safe integer. */
const wholeNumber: EntitySchemaColumnOptions = {
  type: 'bigint',
  transformer: { from: Number, to: (value: unknown) => value },
};

/** Rows keep instants as the log has them, which spares parsing and printing each. */
const isoInstant: EntitySchemaColumnOptions = {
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

function columnOf(field: unknown): EntitySchemaColumnOptions {
  if (field instanceof z.ZodNullable) return columnOf(field.unwrap());
  if (field instanceof z.ZodISODateTime) return isoInstant;
  if (field instanceof z.ZodString || field instanceof z.ZodEnum) return { type: 'text' };
  if (field instanceof z.ZodNumber) return wholeNumber;
  return { type: field instanceof z.ZodBoolean ? 'boolean' : 'json' };
}

/** Describes to TypeORM a table that a migration has made, with its columns in snake case. */
export function tableOf<Schema extends z.ZodObject>(
  name: string,
  { shape }: Schema,
  overrides: Record<string, EntitySchemaColumnOptions> = {},
): EntitySchema<RowOf<Schema>> {
  const fields = Object.entries(shape).map(([key, field]) => [key, columnOf(field)] as const);
  const columns: Record<string, EntitySchemaColumnOptions> = {
    ...Object.fromEntries(fields),
    ...ROW_COLUMNS,
    ...overrides,
  };
  for (const [key, column] of Object.entries(columns)) {
    columns[key] = { ...column, name: key.replace(/[A-Z]/g, '_$&').toLowerCase() };
  }
  return new EntitySchema(
    Object.assign(new EntitySchemaOptions<RowOf<Schema>>(), { name, tableName: name, columns }),
  );
}
