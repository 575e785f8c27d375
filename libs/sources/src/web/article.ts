import { Readability } from '@mozilla/readability';
import { convert } from 'html-to-text';
import { parseHTML } from 'linkedom';
import { parse as parseTree, serialize } from 'parse5';
import { FURNITURE, wordsOnly } from './html.js';

export interface Article {
  title?: string;
  text: string;
}

/** A page's main content. Finding it can take any time, so this is for `parseIsolated`. */
export function parse(given: string): Article {
  // linkedom does not supply the tags that a page may leave out, such as <body>.
  const html = serialize(parseTree(given));
  const { document } = parseHTML(html) as { document: unknown };
  const found = new Readability(document).parse();
  const main = linesIn(found?.content ?? '');

  // On a page that is no article, what Readability leaves out, such as a list of links, is the point.
  const taken = new Set(main);
  const rest = linesIn(html).filter((line) => !taken.has(line));
  const isArticle = rest.join('').length <= main.join('').length / 2;
  const lines = isArticle ? main : [...main, '[Elsewhere on the page]', ...rest];
  return { title: found?.title ?? undefined, text: lines.join('\n') };
}

function linesIn(html: string): string[] {
  return convert(html, wordsOnly(FURNITURE))
    .split('\n')
    .filter((line) => line.trim() !== '');
}
