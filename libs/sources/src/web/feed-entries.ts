import { parseFeed } from 'feedsmith';
import { Unreadable } from '../failure.js';
import { asLink } from '../items.js';
import type { Reason } from '../source.js';
import { withStrayBracketsEscaped } from './xml.js';

const NOT_A_FEED: Reason = (say) => say.feed.invalid();
const A_PAGE: Reason = (say) => say.feed.isPage();
const END_OF_FEED = /<\/(\w+:)?(rss|feed|rdf)\s*>/i;

export interface FeedText {
  value?: string;
  /** As Atom has it. RSS does not say whether its words are text or HTML. */
  type?: string;
}

type Choices = (string | undefined)[];

/** What the formats have in common, as written. */
export interface FeedEntry {
  id?: string;
  title?: FeedText;
  /** The format's usual field comes first, and then others that may stand in for it. */
  links: Choices;
  dates: Choices;
  /** The `xml:base` attributes that apply to it, outermost first. */
  bases?: Choices;
  summary?: FeedText;
}

interface Link {
  href?: string;
  rel?: string;
  type?: string;
}

export function entriesIn(text: string): FeedEntry[] {
  const { format, feed } = parsed(text);
  // The parser forgives a feed that breaks off between two entries.
  if (format !== 'json' && !END_OF_FEED.test(text)) throw new Unreadable(NOT_A_FEED);

  switch (format) {
    case 'rss':
      return (feed.items ?? []).map(({ guid, atom, ...item }) => ({
        id: guid?.value,
        title: { value: item.title },
        links: [
          item.link ?? (guid?.isPermaLink === false ? undefined : asLink(guid?.value)),
          ...hrefsOf(atom?.links),
          ...(item.enclosures ?? []).filter(isNoPicture).map(({ url }) => url),
          item.comments,
        ],
        dates: [item.pubDate ?? item.dc?.dates?.[0], atom?.published, atom?.updated],
        bases: [feed.xml?.base, item.xml?.base],
        summary: { value: item.description ?? item.content?.encoded },
      }));
    case 'atom':
      return (feed.entries ?? []).map(({ links, media, ...entry }) => ({
        id: entry.id,
        title: entry.title,
        links: [...hrefsOf(links), entry.content?.src, asLink(entry.id)],
        dates: [entry.published ?? entry.updated, entry.updated, entry.dc?.dates?.[0]],
        bases: [feed.xml?.base, entry.xml?.base],
        summary: entry.summary ?? entry.content ?? media?.groups?.[0]?.description,
      }));
    case 'rdf':
      return (feed.items ?? []).map((item) => ({
        id: item.rdf?.about,
        title: { value: item.title },
        links: [item.link, asLink(item.rdf?.about)],
        dates: [item.dc?.dates?.[0]],
        summary: { value: item.description ?? item.content?.encoded },
      }));
    case 'json':
      return (feed.items ?? []).map((item) => {
        const plain = item.summary ?? item.content_text;
        return {
          id: item.id,
          title: { value: item.title, type: 'text' },
          links: [item.url, item.external_url, asLink(item.id), item.attachments?.[0]?.url],
          dates: [item.date_published ?? item.date_modified, item.date_modified],
          summary: plain ? { value: plain, type: 'text' } : { value: item.content_html },
        };
      });
  }
}

function isNoPicture({ type }: Link): boolean {
  return !type?.startsWith('image/');
}

function hrefsOf(links: Link[] = []): Choices {
  return ['alternate', 'related', 'enclosure', 'via'].map(
    (wanted) =>
      links.find((link) => (link.rel ?? 'alternate') === wanted && isNoPicture(link))?.href,
  );
}

function parsed(text: string) {
  try {
    return parseFeed(text.trimStart().startsWith('{') ? text : withStrayBracketsEscaped(text));
  } catch {
    const isPage = /<html[\s>]|<!doctype html/i.test(text.slice(0, 1000));
    throw new Unreadable(isPage ? A_PAGE : NOT_A_FEED);
  }
}
