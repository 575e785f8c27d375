import { CATALOGUE } from '@onduty/employee';
import type { LogEvent } from '@onduty/kernel';
import { z } from 'zod';

/** `field` is the name of the nearest property that holds the text. */
export type ChangeWords = (text: string, field: string, schema: z.ZodType) => string;

/** A copy of an event, with every text changed that its schema marks as `freeText`. */
export function mapWords(event: LogEvent, change: ChangeWords): LogEvent {
  const data = mapMarked(CATALOGUE[event.type].data, event.data, change);
  return { ...event, data } as LogEvent;
}

/** `value` must be one that the schema accepts. */
export function mapMarked(
  schema: z.core.$ZodType,
  value: unknown,
  change: ChangeWords,
  field = '',
): unknown {
  if (value === undefined || value === null) return value;
  if (typeof value === 'string' && z.globalRegistry.get(schema)?.freeText) {
    return change(value, field, schema as z.ZodType);
  }
  const inner = (part: z.core.$ZodType | null | undefined, held: unknown, name = field) =>
    part ? mapMarked(part, held, change, name) : held;

  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'object':
      return mapEntries(value, (name, held) => [
        name,
        inner(def.shape[name] ?? def.catchall, held, name),
      ]);
    case 'record':
      return mapEntries(value, (name, held) => [name, inner(def.valueType, held)]);
    case 'array':
      return (value as unknown[]).map((held) => inner(def.element, held));
    case 'tuple':
      return (value as unknown[]).map((held, index) => inner(def.items[index] ?? def.rest, held));
    case 'union':
      return inner(
        def.options.find((option) => z.safeParse(option, value).success),
        value,
      );
    case 'intersection':
      return inner(def.right, inner(def.left, value));
    case 'pipe':
      return inner(def.in, value);
    case 'lazy':
      return inner(def.getter(), value);
    default:
      return 'innerType' in def ? inner(def.innerType, value) : value;
  }
}

/** A copy of JSON with every string changed, the names of properties too. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((held: unknown) => mapStrings(held, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return mapEntries(value, (name, held) => [change(name), mapStrings(held, change)]) as Value;
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** How a text looks inside JSON, as in a prompt or a tool's arguments. */
export function escaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function mapEntries(
  value: object,
  change: (name: string, held: unknown) => [string, unknown],
): object {
  return Object.fromEntries(Object.entries(value).map(([name, held]) => change(name, held)));
}
