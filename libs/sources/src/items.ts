import { hash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { Item } from '@onduty/kernel';
import { clip, linksIn } from '@onduty/text';
import type { Found, Reason } from './source.js';

export const MAX_ITEMS = 1000;
const MAX_ID = 100;
const MAX_TITLE = 300;
const MAX_DETAIL = 1500;
const MAX_OPENING = 500;
const MAX_URL = 2000;

export function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 16);
}

function oneLine(text: string, length: number): string {
  const visible = stripVTControlCharacters(text.trimStart().slice(0, 10 * length));
  const spaced = visible.toWellFormed().replace(/[\s\p{Cc}]+/gu, ' ');
  return clip(spaced.trim(), length);
}

export function asTitle(text: string): string {
  return oneLine(text, MAX_TITLE);
}

function asDetail(text = ''): string | undefined {
  return oneLine(text, MAX_DETAIL) || undefined;
}

export function asOpening(text = ''): string | undefined {
  return oneLine(text, MAX_OPENING) || undefined;
}

/** An id is stored, and a source may have put anything in it. */
function asId(text: string): string {
  return text.length <= MAX_ID && /^[\w/#.-]+$/.test(text) ? text : digest(text);
}

/** An absolute http(s) link with no login in it, or nothing. */
export function asLink(text: string | undefined, base?: string): string | undefined {
  const url = text?.trim() ? URL.parse(text, base) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) return undefined;
  url.username = '';
  url.password = '';
  return url.href.length <= MAX_URL ? url.href : undefined;
}

/** An item as it may be stored. One with no title goes by its detail, or else by its link. */
export function tidy(item: Item): Item {
  const title = asTitle(item.title);
  const detail = asDetail(item.detail);
  const url = asLink(item.url);
  return {
    ...item,
    id: asId(item.id),
    title: title || asTitle(detail ?? url ?? item.id),
    detail: title && detail !== title ? detail : undefined,
    url,
  };
}

export function uniqueById<Entry extends { id: string }>(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

/** Those with no time come last, in the order that they had. */
export function oldestFirst<Entry extends Item>(items: Entry[]): Entry[] {
  const timeOf = ({ at }: Item) => (at === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(at));
  return items.toSorted((one, other) => timeOf(one) - timeOf(other));
}

/** The oldest items that one read may return. */
export function capped<Entry extends Item>(all: Entry[]): { items: Entry[]; incomplete?: Reason } {
  const items = oldestFirst(uniqueById(all));
  if (items.length <= MAX_ITEMS) return { items };
  const incomplete: Reason = (say) => say.tooManyItems({ limit: MAX_ITEMS, count: items.length });
  return { items: items.slice(0, MAX_ITEMS), incomplete };
}

/** Each line is an item, which is known by its words. */
export function itemsOfLines(lines: string[]): Found {
  const found = capped(
    lines.filter((line) => line.trim()).map((line) => ({ id: digest(line.trim()), title: line })),
  );
  const items = found.items
    .filter(({ title }) => asTitle(title) !== '')
    .map((item) => tidy({ ...item, url: linksIn(item.title)[0] }));
  return { ...found, items };
}
