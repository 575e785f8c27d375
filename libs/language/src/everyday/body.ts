import type { Grammar } from '../requests/grammar.js';
import { grammarsFor, withoutCourtesy } from '../requests/languages.js';
import { Phrase } from '../requests/phrase.js';

/** These requests are short, so nothing longer is searched. */
const LONGEST = 160;

/** A short message without its courtesies. */
export function bodyOf(text: string): { body: Phrase; grammar: Grammar } | undefined {
  if (text.length > LONGEST) return undefined;
  const phrase = Phrase.of(text);
  const [grammar] = grammarsFor(phrase);
  return { body: withoutCourtesy(phrase, grammar), grammar };
}
