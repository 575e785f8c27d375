import type { Item, SourceOf } from '@onduty/events';
import { parseFeed } from 'feedsmith';
import { instantOf } from '../dates.js';
import { Unreadable } from '../failure.js';
import { Client, textOf } from '../http/client.js';
import type { Answer } from '../http/exchange.js';
import { asLink, digest, tidy } from '../items.js';
import { type Memo, readMemo } from '../memo.js';
import { sift } from '../sift.js';
import type { Found, Position, SourceContext } from '../source.js';
import { excerptOf } from './html.js';

const NOT_A_FEED = { en: 'the answer is not a valid feed', zh: '返回的不是有效的订阅源' };
const A_PAGE = { en: 'the answer is a web page, not a feed', zh: '返回的是网页，不是订阅源' };

const ACCEPT = 'application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8';
const MAX_VALIDATOR = 200;
const END_OF_FEED = /<\/(\w+:)?(rss|feed|rdf)\s*>/i;

/** What the formats have in common, as written. */
interface Entry {
  id?: string;
  title?: string;
  link?: string;
  /** The `xml:base` attributes that apply to it, outermost first. */
  bases?: (string | undefined)[];
  date?: string;
  summary?: string;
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
  const client = new Client(source, context);
  const answer = await client.request({ headers: { accept: ACCEPT, ...conditions } });
  if (answer.status === 304 && (etag ?? modified)) return { items: [], memo: position.memo };
  return feedIn(answer, position, context.now());
}

export function feedIn(answer: Answer, position: Position, now: number): Found {
  // The query may hold a key, which a link such as `#part` would inherit.
  const base = answer.url.origin + answer.url.pathname;
  const entries = entriesIn(textOf(answer))
    .filter(({ id, title, link, summary }) => id ?? title ?? link ?? summary)
    .map((entry) => itemOf(entry, base, now));
  const { items, incomplete, memo } = sift(entries, position.since, readMemo(position.memo));
  return {
    items: items.map(({ title, detail = '', ...item }) =>
      tidy({ ...item, title: excerptOf(title), detail: excerptOf(detail) }),
    ),
    // "Not modified" would hide the rest of a feed that was cut short.
    memo: JSON.stringify(incomplete ? memo : { ...memo, ...validatorsOf(answer) }),
    incomplete,
  };
}

function validatorsOf({ headers }: Answer): Memo {
  const short = (value = '') => (value && value.length <= MAX_VALIDATOR ? value : undefined);
  return { etag: short(headers.etag), modified: short(headers['last-modified']) };
}

function itemOf(entry: Entry, feedUrl: string, now: number): Item {
  const { title = '', link, summary, bases = [] } = entry;
  const base = bases.reduce<string>((outer, inner) => asLink(inner, outer) ?? outer, feedUrl);
  return {
    // Some feeds give every entry the same link, and some stamp each with the time of the request.
    id: digest(entry.id ?? [link, title || summary, link ? undefined : entry.date]),
    title,
    url: asLink(link, base),
    at: instantOf(entry.date, now),
    detail: summary,
  };
}

function entriesIn(text: string): Entry[] {
  const { format, feed } = parsed(text);
  // The parser forgives a feed that breaks off between two entries.
  if (format !== 'json' && !END_OF_FEED.test(text)) {
    throw new Unreadable(NOT_A_FEED);
  }
  switch (format) {
    case 'rss':
      return (feed.items ?? []).map(({ guid, ...item }) => ({
        id: guid?.value,
        title: item.title,
        link: item.link ?? (guid?.isPermaLink === false ? undefined : asLink(guid?.value)),
        bases: [feed.xml?.base, item.xml?.base],
        date: item.pubDate ?? item.dc?.dates?.[0],
        summary: item.description ?? item.content?.encoded,
      }));
    case 'atom':
      return (feed.entries ?? []).map((entry) => ({
        id: entry.id,
        title: entry.title?.value,
        link: entry.links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
        bases: [feed.xml?.base, entry.xml?.base],
        date: entry.published ?? entry.updated,
        summary: entry.summary?.value ?? entry.content?.value,
      }));
    case 'rdf':
      return (feed.items ?? []).map((item) => ({
        id: item.rdf?.about,
        title: item.title,
        link: item.link,
        date: item.dc?.dates?.[0],
        summary: item.description,
      }));
    case 'json':
      return (feed.items ?? []).map((item) => ({
        id: item.id,
        title: item.title,
        link: item.url,
        date: item.date_published ?? item.date_modified,
        summary: item.summary ?? item.content_text ?? item.content_html,
      }));
  }
}

function parsed(text: string) {
  try {
    return parseFeed(text);
  } catch {
    const isPage = /<html[\s>]|<!doctype html/i.test(text.slice(0, 1000));
    throw new Unreadable(isPage ? A_PAGE : NOT_A_FEED);
  }
}
