import type { Item } from '@onduty/kernel';
import { GARBLED, isGarbled, Unreadable } from './failure.js';
import { capped, MAX_ITEMS, oldestFirst, uniqueById } from './items.js';
import { fingerprint, marksIn, MAX_MARKS, type Memo } from './memo.js';
import type { Reason } from './source.js';

export interface Sifted<Entry> {
  items: Entry[];
  incomplete?: Reason;
  memo: Memo;
}

const timeOf = ({ at = '' }: Item) => Date.parse(at);

/**
 * What may be news in a list that is read whole each time. Its dates are no cursor, since entries
 * are backdated and published late, so an early date drops only what the last read also saw.
 */
export function sift<Entry extends Item>(
  entries: Entry[],
  since: number | undefined,
  last: Memo,
): Sifted<Entry> {
  // These are not marked as seen, so they are news once the source has mended them.
  const garbled = new Set(entries.filter(({ title, detail = '' }) => isGarbled(title || detail)));
  if (garbled.size > 0 && garbled.size === entries.length) throw new Unreadable(GARBLED);
  const missesNews = [...garbled].some((item) => !item.at || timeOf(item) >= (since ?? 0));

  const all = oldestFirst(uniqueById(entries.filter((item) => !garbled.has(item))));
  const dated = all.filter(({ at }) => at !== undefined);
  const seen = marksIn(last.seen);
  const isLate = (item: Item) =>
    last.seen !== undefined && !seen.has(fingerprint(item.id)) && timeOf(item) > (last.floor ?? 0);

  // With no bookmark there is no gap to leave, and a long archive is not news.
  const from = since ?? (dated.length > MAX_ITEMS ? timeOf(dated.at(-MAX_ITEMS) as Item) : 0);
  const wanted = all.filter(
    (item) => item.at === undefined || timeOf(item) >= from || isLate(item),
  );
  const { items, incomplete } = capped(wanted);

  const unread = new Set(wanted.slice(items.length));
  const read = dated.filter((item) => !unread.has(item));
  const forgotten = read.at(-MAX_MARKS - 1);
  const marks = read.slice(-MAX_MARKS).map(({ id }) => fingerprint(id));
  // A list that is empty for a moment must not make its old entries news.
  const memo =
    read.length === 0 && last.seen !== undefined
      ? { seen: last.seen, floor: last.floor }
      : { seen: marks.join(''), floor: forgotten && timeOf(forgotten) };
  return { items, incomplete: incomplete ?? (missesNews ? GARBLED : undefined), memo };
}
