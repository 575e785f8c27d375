import { decodeHTMLStrict } from 'entities';
import { compile, type HtmlToTextOptions } from 'html-to-text';

const HIDDEN = ['img', 'script', 'style', 'noscript', 'template', 'svg', 'title', 'hr', '[hidden]'];
const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const BLOCKS = [...HEADINGS, 'ul', 'ol', 'li', 'blockquote', 'tr', 'dt', 'dd'];
export const FURNITURE = ['nav', 'footer', 'aside'];

/** Words only, a line for each block. */
export function wordsOnly(skipped: string[] = []): HtmlToTextOptions {
  return {
    wordwrap: false,
    limits: { maxDepth: 500 },
    selectors: [
      { selector: 'a', format: 'inline' },
      ...['td', 'th'].map((selector) => ({
        selector,
        format: 'inlineSurround',
        options: { prefix: ' ', suffix: ' ' },
      })),
      ...BLOCKS.map((selector) => ({ selector, format: 'block' })),
      ...[...HIDDEN, ...skipped].map((selector) => ({ selector, format: 'skip' })),
    ],
  };
}

const convert = compile(wordsOnly());
const MAX_EXCERPT = 20_000;

/** `Vec<T>` and `a < b` are words, so only what is plainly markup is read as such. */
const MARKUP = /<\/[a-z]\w*>|<(br|p|hr)\b[^<>]*>|<img\s[^<>]*>|&#?\w+;/i;

/** The first words of something that may be HTML. */
export function excerptOf(text: string): string {
  const start = text.slice(0, MAX_EXCERPT);
  return MARKUP.test(start) ? convert(start) : start;
}

/** Tags close around words, as in `<em>word</em>`. "Between <b> and </b>" only speaks of them. */
const STYLED =
  /<(a|b|i|u|em|strong|code|span|font|sub|sup|cite|mark|small|p)(?:\s[^<>]*)?>(\S|\S.*?\S)<\/\1>/gi;
const MAX_TITLE = 2000;

/** A title that may be text or HTML. It loses its styles, and never a word. */
export function withoutStyles(title: string): string {
  const strip = (text: string): string =>
    text.replace(STYLED, (_all, _name, words: string) => strip(words));
  return decodeHTMLStrict(strip(title.slice(0, MAX_TITLE)));
}
