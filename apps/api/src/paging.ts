import type { LogPosition } from '@onduty/projections';
import { Problem } from '@onduty/service';
import { z } from 'zod';

export const Paging = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().optional().describe('The `next` of the page before'),
});
export type Paging = z.infer<typeof Paging>;

export interface List<Item> {
  items: Item[];
  next: string | null;
}

export function listOf(item: z.ZodType) {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe('The `cursor` of the next page, if there is one'),
  });
}

/** A page of what the state holds, in the order of a key that no two items share. */
export function pageByKey<Item>(
  all: Item[],
  keyOf: (item: Item) => string,
  { limit, cursor = '' }: Paging,
): List<Item> {
  const after = Buffer.from(cursor, 'base64url').toString();
  const rest = all
    .filter((item) => keyOf(item) > after)
    .sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
  const items = rest.slice(0, limit);
  const last = rest.length > limit ? items.at(-1) : undefined;
  return { items, next: last ? Buffer.from(keyOf(last)).toString('base64url') : null };
}

const Cursor = z.tuple([z.string(), z.int().nonnegative(), z.int32().nonnegative()]);

export function encodeCursor(incarnation: string, { sequence, position }: LogPosition): string {
  return Buffer.from(JSON.stringify([incarnation, sequence, position])).toString('base64url');
}

/** A place means nothing in a copy of the log, whose commits are numbered anew. */
export function decodeCursor(incarnation: string, cursor: string): LogPosition {
  const [issuer, sequence, position] = parse(cursor);
  if (issuer !== incarnation) {
    throw new Problem(410, 'cursor: is from before the log was replaced. Start again without it');
  }
  return { sequence, position };
}

function parse(cursor: string): z.infer<typeof Cursor> {
  try {
    return Cursor.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Problem(400, 'cursor: is not the `next` of any list');
  }
}
