import { LANGUAGES } from '@onduty/i18n';
import { z } from 'zod';

/** Words that a person wrote, marked so that a copy of the log can erase them. */
export const freeText = z.string().meta({ freeText: true });
/** What stands in their place afterwards. */
export const ERASED = '[erased]';
export const instant = z.iso.datetime();
export const id = z.string().min(1);

export const EmployeeId = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u);

export const Language = z.enum(LANGUAGES);
export type Language = z.infer<typeof Language>;

let last = { epochMs: NaN, text: '' };

/** Most calls in a step are for its one moment. */
export function toInstant(epochMs: number): string {
  if (epochMs !== last.epochMs) last = { epochMs, text: new Date(epochMs).toISOString() };
  return last.text;
}

/** A record's own entry, so that a name such as "constructor" finds nothing. */
export function entryOf<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
