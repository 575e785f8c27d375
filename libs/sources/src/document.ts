import { entryOf, type Item, type ItemPaths, type SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { instantOf, UNREAD_DATES } from './dates.js';
import { Unreadable } from './failure.js';
import { asLink, digest, tidy } from './items.js';
import { readMemo, type Memo } from './memo.js';
import { sift } from './sift.js';
import type { Found } from './source.js';

type Field = Exclude<keyof ItemPaths, 'path'>;

const USUAL_NAMES: Record<Field, string[]> = {
  id: ['id', 'guid', 'uuid', 'key'],
  title: ['title', 'name', 'subject', 'summary', 'message', 'text'],
  url: ['html_url', 'url', 'link'],
  at: ['updated_at', 'updatedAt', 'created_at', 'createdAt', 'date', 'time'],
  detail: ['description', 'detail', 'body'],
};

interface Documents {
  /** Figures are read from the first. */
  pages: unknown[];
  base?: string;
  now: number;
}

interface Entry extends Item {
  /** As it was written. */
  date?: string;
}

const itemOf = ({ id, title, url, at, detail }: Entry): Item => ({ id, title, url, at, detail });

/** The items and figures that a source names in JSON. With neither named, it is a list of items. */
export function readDocuments(
  { items: paths, figures }: Pick<SourceOf<'json'>, 'items' | 'figures'>,
  documents: Documents,
  position: Position,
): Found {
  if (documents.pages.some(saysItFailed))
    throw new Unreadable((say) => say.document.saysItFailed());
  const last = readMemo(position.memo);
  const entries = figures && !paths ? [] : entriesIn(documents, paths ?? {});
  const listed = sift(entries, position.since, last);
  const compared = figures && compare(documents.pages[0], figures, last);
  return {
    items: [...listed.items.map(itemOf), ...(compared?.items ?? [])].map(tidy),
    memo: JSON.stringify({ ...listed.memo, ...compared?.memo }),
    incomplete: listed.incomplete,
    unordered: entries.some(({ at, date }) => date && !at) ? UNREAD_DATES : undefined,
  };
}

function saysItFailed(document: unknown): boolean {
  return valueAt(document, 'ok') === false || valueAt(document, 'success') === false;
}

/** Follows `data.rows[0].name`. A list has a `length`. */
function valueAt(document: unknown, path = ''): unknown {
  const keys = path.replace(/^\$(?=$|[.[])/, '').split(/[.[\]]/);
  return keys.filter(Boolean).reduce((value, key) => {
    const hasKeys = typeof value === 'object' && value !== null;
    return hasKeys ? entryOf(value as Record<string, unknown>, key) : undefined;
  }, document);
}

function textAt(document: unknown, path?: string): string | undefined {
  const value = valueAt(document, path);
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function entriesIn({ pages, base, now }: Documents, paths: ItemPaths): Entry[] {
  const entries = pages.flatMap((page): unknown[] => {
    const list = valueAt(page, paths.path);
    if (Array.isArray(list)) return list.filter((entry) => entry !== null);
    const { path } = paths;
    throw new Unreadable((say) =>
      path ? say.document.noListAt({ path }) : say.document.noListAtTop(),
    );
  });
  for (const path of [paths.id, paths.title]) {
    if (path === undefined || entries.length === 0) continue;
    if (!entries.some((entry) => textAt(entry, path)))
      throw new Unreadable((say) => say.document.noEntryHas({ path }));
  }

  return entries.map((entry) => {
    const field = (name: Field) =>
      (paths[name] ? [paths[name]] : USUAL_NAMES[name])
        .map((path) => textAt(entry, path))
        .find((text) => text !== undefined);
    const title = field('title') ?? textAt(entry) ?? JSON.stringify(entry);
    const url = asLink(field('url'), base);
    const id = field('id');
    // As a JSON number, a long id has lost its last digits, and may now be another's too.
    const isExact = id !== undefined && !(Math.abs(Number(id)) > Number.MAX_SAFE_INTEGER);
    return {
      id: isExact ? id : digest(id, url, title, id ?? field('at')),
      title,
      url,
      at: instantOf(field('at'), now),
      date: field('at'),
      detail: field('detail'),
    };
  });
}

const difference = new Intl.NumberFormat('en', {
  signDisplay: 'always',
  maximumSignificantDigits: 10,
  useGrouping: false,
});

/** An item for each figure that is not what it was. */
function compare(document: unknown, paths: Record<string, string>, last: Memo) {
  const current = Object.entries(paths).map(([label, path]) => {
    const figure = Number(textAt(document, path));
    if (!Number.isFinite(figure)) throw new Unreadable((say) => say.document.noNumberAt({ path }));
    return { label, figure, before: entryOf(last.figures ?? {}, label) };
  });
  const changed = current.filter(({ figure, before }) => figure !== before);
  const changes = (last.changes ?? 0) + Math.sign(changed.length);

  const items = changed.map(({ label, figure, before }): Item => ({
    id: digest(label, figure, changes),
    title:
      before === undefined
        ? `${label}: ${figure}`
        : `${label}: ${before} → ${figure} (${difference.format(figure - before)})`,
    figure,
  }));
  const figures = Object.fromEntries(current.map(({ label, figure }) => [label, figure]));
  return { items, memo: { figures, changes } };
}
