import type { Item, SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { instantOf, UNREAD_DATES } from '../dates.js';
import { SourceClient, decoded } from '../http/client.js';
import type { Fetched } from '../http/exchange.js';
import { asLink, digest, tidy } from '../items.js';
import { readMemo, type Memo } from '../memo.js';
import { sift } from '../sift.js';
import type { Found, SourceContext } from '../source.js';
import { entriesIn, type FeedEntry, type FeedText } from './feed-entries.js';
import { assignIds } from './feed-ids.js';
import { excerptOf, withoutStyles } from './html.js';

const ACCEPT = 'application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8';
const MAX_VALIDATOR = 200;

/** Its words are still as they were written, since reading HTML is too slow for a whole archive. */
interface Listed extends Item {
  entry: FeedEntry;
}

export async function readFeed(
  source: SourceOf<'feed'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const { etag, modified } = readMemo(position.memo);
  const conditions = {
    ...(etag && { 'if-none-match': etag }),
    ...(modified && { 'if-modified-since': modified }),
  };
  const client = new SourceClient(source, context);
  const answer = await client.request({ headers: { accept: ACCEPT, ...conditions } });
  if (answer.status === 304 && (etag ?? modified)) return { items: [], memo: position.memo };
  return feedIn(answer, position, context.now());
}

export function feedIn(answer: Fetched, position: Position, now: number): Found {
  // The query may hold a key, which a link such as `#part` would inherit.
  const base = answer.url.origin + answer.url.pathname;
  const last = readMemo(position.memo);
  const listed = entriesIn(decoded(answer))
    .map((entry) => listedOf(entry, base, now))
    .filter(({ entry, title, url, detail }) => entry.id ?? (title || url || detail));
  const { entries, remembered } = assignIds(listed, last.entries);
  const { items, incomplete, memo } = sift(entries, position.since, last);
  return {
    items: items.map(itemOf),
    // "Not modified" would hide the rest of a feed that was cut short.
    memo: JSON.stringify({
      ...memo,
      entries: remembered,
      ...(!incomplete && validatorsOf(answer)),
    }),
    incomplete,
    unordered: listed.some(({ entry, at }) => !at && entry.dates.some(Boolean))
      ? UNREAD_DATES
      : undefined,
  };
}

function validatorsOf({ headers }: Fetched): Memo {
  const short = (value = '') => (value && value.length <= MAX_VALIDATOR ? value : undefined);
  return { etag: short(headers.etag), modified: short(headers['last-modified']) };
}

function listedOf(entry: FeedEntry, feedUrl: string, now: number): Listed {
  const { links, dates, bases = [] } = entry;
  const [title, summary] = [entry.title?.value ?? '', entry.summary?.value];
  const [[link], [date]] = [links, dates];
  const base = bases.reduce<string>((outer, inner) => asLink(inner, outer) ?? outer, feedUrl);
  return {
    entry,
    // Some feeds give every entry the same link, and some stamp each with the time of the request.
    id: digest(entry.id ?? [link, title || summary, link ? undefined : date]),
    title,
    url: links.map((one) => asLink(one, base)).find(Boolean),
    at: instantOf(date, now) ?? instantOf(dates.findLast(Boolean), now),
    detail: summary,
  };
}

function itemOf({ entry: { title, summary }, id, url, at }: Listed): Item {
  return tidy({ id, url, at, title: read(title, withoutStyles), detail: read(summary, excerptOf) });
}

function read(words: FeedText | undefined, untyped: (text: string) => string): string {
  const { value = '', type } = words ?? {};
  if (type === undefined) return untyped(value);
  return type.includes('html') ? excerptOf(value) : value;
}
