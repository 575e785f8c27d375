import { createHash } from 'node:crypto';

/** Fits in an index entry, and in a segment of a route. */
const LONGEST_KEY = 100;
const FIRST_INSTANT = '0001-01-01T00:00:00.000Z';

/** Postgres can hold neither a NUL nor a lone surrogate. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** JSON escapes both. An escaped backslash is matched too, so that it never starts an escape. */
const UNSTORABLE_ESCAPE = /(\\\\)|\\u0000|\\ud[89a-f][0-9a-f]{2}/g;

export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return json;
  return json.replace(UNSTORABLE_ESCAPE, (_, backslash?: string) => backslash ?? '\uFFFD');
}

/** Mending or cutting an id could make it another's, so an unfit one goes by its digest. */
export function keyOf(id: string): string {
  if (id.length <= LONGEST_KEY && storableText(id) === id) return id;
  return `sha256:${createHash('sha256').update(id, 'utf16le').digest('hex')}`;
}

/** ISO 8601 has a year 0 and fractions of any length, and Postgres has neither. */
export function storableInstant(instant: string): string {
  if (instant.startsWith('0000')) return FIRST_INSTANT;
  return instant.length === FIRST_INSTANT.length ? instant : new Date(instant).toISOString();
}
