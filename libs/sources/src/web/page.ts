import type { SourceOf } from '@onduty/kernel';
import type { Position } from '@onduty/routines';
import { convert } from 'html-to-text';
import { GARBLED, isGarbled, Unreadable } from '../failure.js';
import { SourceClient, decoded } from '../http/client.js';
import { digest, tidy } from '../items.js';
import { fingerprint, marksIn, MAX_MARKS, readMemo } from '../memo.js';
import type { Found, SourceContext } from '../source.js';
import { FURNITURE, wordsOnly } from './html.js';

const PASSWORD_FIELD = /<input\b[^<>]*\btype=["']?password/i;
/** A page with a password field and fewer characters than this has nothing else to offer. */
const LOGIN_PAGE_LENGTH = 300;

/** One item when the page's words are not what they were, with the lines that are new. */
export async function readPage(
  source: SourceOf<'page'>,
  position: Position,
  context: SourceContext,
): Promise<Found> {
  const client = new SourceClient(source, context);
  const answer = await client.request({ headers: { accept: 'text/html, */*;q=0.8' } });
  const body = decoded(answer);
  const type = answer.headers['content-type'] ?? 'text/html';

  // A pasted link does not always show that it leads to a feed.
  if (/[/+]xml|feed\+json/i.test(type) && !/html/i.test(type)) {
    return (await import('./feed.js')).feedIn(answer, position, context.now());
  }
  if (!/^text\/|html|json/i.test(type)) throw new Unreadable((say) => say.page.invalid());

  const isHtml = /html/i.test(type);
  const lines = linesOf(isHtml ? wordsIn(body, source.select) : body);
  const isBare = !source.select && lines.join('').length < LOGIN_PAGE_LENGTH;
  if (PASSWORD_FIELD.test(body) && (isBare || !isSamePage(answer.url, client.url))) {
    throw new Unreadable((say) => say.page.asksForLogin());
  }
  if (lines.length === 0) {
    const { select } = source;
    throw new Unreadable((say) => (select ? say.page.noTextIn({ select }) : say.page.noText()));
  }

  const last = readMemo(position.memo);
  const text = digest(lines);
  if (text === last.text) return { items: [], memo: position.memo };

  const first = lines.slice(0, MAX_MARKS);
  const seen = marksIn(last.seen);
  const changes = (last.changes ?? 0) + 1;
  const title = (isHtml && titleOf(body)) || (lines[0] ?? '');
  const added = first.filter((line) => !seen.has(fingerprint(line)));
  const legible = added.filter((line) => !isGarbled(line));
  if (isGarbled(title) || legible.length < added.length / 2) throw new Unreadable(GARBLED);

  const item = tidy({
    id: digest(text, changes),
    title,
    // A reference stands for something that is not to be shown.
    url: source.url.includes('${') ? undefined : source.url,
    detail: legible.join(' · '),
  });
  return {
    items: [item],
    memo: JSON.stringify({ text, changes, seen: first.map(fingerprint).join('') }),
  };
}

function isSamePage(one: URL, other: URL): boolean {
  return one.pathname.replace(/\/$/, '') === other.pathname.replace(/\/$/, '');
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

function wordsIn(html: string, select?: string): string {
  if (select === undefined) return convert(html, wordsOnly(FURNITURE));
  const selectors = select.split(',').map((selector) => selector.trim());
  try {
    return convert(html, {
      ...wordsOnly(),
      baseElements: { selectors, returnDomByDefault: false },
    });
  } catch {
    throw new Unreadable((say) => say.page.badSelector({ select }));
  }
}

function titleOf(html: string): string {
  const baseElements = { selectors: ['head > title', 'html > title'], returnDomByDefault: false };
  return convert(html, { baseElements, wordwrap: false }).trim();
}
