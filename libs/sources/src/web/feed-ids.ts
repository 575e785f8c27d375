import type { Item } from '@onduty/kernel';
import { digest, oldestFirst } from '../items.js';
import { MAX_MARKS } from '../memo.js';

/** Entries that have left the feed, and are remembered in case their guid is used again. */
const MAX_GONE = 20;
const KNOWN = /(?<id>.{16})(?<guid>.{4})(?<title>.{4})(?<link>.{4})(?<date>.{4})/g;

/** The id that an entry was given, and a mark of each part by which it can be known again. */
interface Known {
  id: string;
  guid: string;
  title: string;
  link: string;
  date: string;
}
type Part = Exclude<keyof Known, 'id'>;

const markOf = (part: unknown) => digest(part).slice(0, 4);
const NO_LINK = markOf(undefined);

/**
 * Feeds use one guid twice, and change all of theirs at once. So an entry keeps the id that it had in
 * the last read, and one that has only its guid in common with another gets an id of its own.
 */
export function assignIds<Entry extends Item>(entries: Entry[], remembered = '') {
  const last = [...remembered.matchAll(KNOWN)].map(({ groups }) => groups as unknown as Known);
  const all = withoutRevisions(entries).map((entry) => ({ entry, known: knownOf(entry) }));
  const earlier = pair(
    all.map(({ known }) => known),
    last,
  );

  const usedGuids = new Set([...last, ...earlier.keys()].map(({ guid }) => guid));
  const usedIds = new Set(last.map(({ id }) => id));
  for (const { entry, known } of all) {
    const isReused = usedIds.has(entry.id) || usedGuids.has(known.guid);
    const own = isReused ? digest(entry.id, known.title, known.link) : entry.id;
    known.id = earlier.get(known)?.id ?? own;
    usedIds.add(entry.id);
  }

  const paired = new Set(earlier.values());
  const gone = last.filter((known) => !paired.has(known));
  const kept = [...gone.slice(all.length > 0 ? -MAX_GONE : 0), ...all.map(({ known }) => known)];
  const ids = new Map(all.map(({ entry, known }) => [entry, known.id]));
  return {
    entries: entries.flatMap((entry) => {
      const id = ids.get(entry);
      return id === undefined ? [] : { ...entry, id };
    }),
    remembered: kept
      .slice(-MAX_MARKS)
      .map(({ id, guid, title, link, date }) => id + guid + title + link + date)
      .join(''),
  };
}

/** Oldest first. Of an entry that is listed again with only another date, the latest is kept. */
function withoutRevisions<Entry extends Item>(entries: Entry[]): Entry[] {
  const keyOf = ({ id, title, url }: Entry) => JSON.stringify([id, title, url]);
  const sorted = oldestFirst(entries.toReversed());
  return [...new Map(sorted.map((entry) => [keyOf(entry), entry])).values()];
}

function knownOf({ id, title, url, at, detail }: Item): Known {
  return {
    id,
    guid: markOf(id),
    title: markOf(title || detail),
    link: markOf(url?.replace(/^https?:/, '')),
    // With no date, only its words tell today's "Backup report" from yesterday's.
    date: markOf(at ?? detail?.replaceAll('https:', 'http:')),
  };
}

/** For each entry, the one of the last read that it is. None of those stands for two. */
function pair(now: Known[], last: Known[]): Map<Known, Known> {
  const pairs = new Map<Known, Known>();
  const free = new Set(last);
  const pairBy = (parts: Part[], among: Known[]) => {
    const keyOf = (known: Known) => parts.map((part) => known[part]).join();
    const byKey = new Map(among.map((known) => [keyOf(known), known]));
    for (const known of now) {
      const earlier = pairs.has(known) ? undefined : byKey.get(keyOf(known));
      if (earlier && free.delete(earlier)) pairs.set(known, earlier);
    }
  };

  pairBy(['guid', 'title', 'link', 'date'], last);
  pairBy(['title', 'link', 'date'], [...free]);
  pairBy(['guid', 'title'], [...free]);
  // A new title is an edit, unless the feed is known to give that guid to others too.
  const isOnly = (known: Known) =>
    last.every((other) => other === known || other.guid !== known.guid);
  const edited = [...free].filter(isOnly);
  pairBy(
    ['guid', 'link'],
    edited.filter(({ link }) => link !== NO_LINK),
  );
  pairBy(['guid', 'date'], edited);
  return pairs;
}
