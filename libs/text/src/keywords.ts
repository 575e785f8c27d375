import { literally } from './patterns.js';

export const foldCase = (words: string) => words.normalize('NFKC').toLowerCase();

/** Whether a text has a keyword, in any case or width. An English one must begin a word. */
export function mentions(text: string, keyword: string): boolean {
  const wanted = literally(foldCase(keyword));
  if (wanted.trim() === '') return false;
  return new RegExp(`${/^\w/.test(wanted) ? '\\b' : ''}${wanted}`).test(foldCase(text));
}
