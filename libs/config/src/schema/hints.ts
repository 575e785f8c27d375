import { z } from 'zod';

/** What a schema takes, where reading its definition would not show that. */
export interface SchemaHint {
  options?: string[];
  /** The schemas among which it chooses. */
  forms?: z.ZodType[];
  /** Its parsed value, and so its `default`, is in milliseconds. */
  isDuration?: true;
}

/** Loosely typed, since a registry's type would rewrite the schemas inside a hint. */
export const HINTS = z.registry<Partial<Record<keyof SchemaHint, unknown>>>();

export function hintOf(schema: z.core.$ZodType): SchemaHint {
  return (HINTS.get(schema) ?? {}) as SchemaHint;
}
