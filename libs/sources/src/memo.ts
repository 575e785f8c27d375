import { parseJson } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { z } from 'zod';
import { digest } from './items.js';
import type { Found } from './source.js';

const Memo = z
  .object({
    etag: z.string(),
    modified: z.string(),
    /** The marks of a list's newest entries, or of a page's first lines. */
    seen: z.string(),
    /** The time of the newest entry for which `seen` had no room. */
    floor: z.number(),
    /** How a feed's newest entries can be known again. */
    entries: z.string(),
    text: z.string(),
    figures: z.record(z.string(), z.number()),
    /** Counts changes, so that going back to an earlier value is a new item too. */
    changes: z.number(),
  })
  .partial();
export type Memo = z.infer<typeof Memo>;

/** One that cannot be read counts as none, which at worst repeats something. */
export function readMemo(text = '{}'): Memo {
  return parseJson(text, Memo) ?? {};
}

export const MAX_MARKS = 250;
const MARK_LENGTH = 6;

export function fingerprint(text: string): string {
  return digest(text).slice(0, MARK_LENGTH);
}

export function marksIn(seen = ''): Set<string> {
  return new Set(seen.match(new RegExp(`.{${MARK_LENGTH}}`, 'g')));
}

/**
 * A first read takes only a list's newest page. One that finds nothing sets no bookmark, so this
 * memo tells the next that all of the list is news.
 */
export function markIfEmpty(found: Found, { since }: Position): Found {
  return since === undefined && found.items.length === 0 ? { ...found, memo: '{}' } : found;
}

export function isFirstRead({ since, memo }: Position): boolean {
  return since === undefined && memo === undefined;
}
