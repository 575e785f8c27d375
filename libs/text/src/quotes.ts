import { foldCase } from './keywords.js';

// A decimal point is part of its number: "1.00" is not a way to write "100".
const PIECE = /\p{sc=Han}|\d+(?:\.\d+)*|(?:(?!\p{sc=Han})[\p{L}\p{M}])+|[^\s\p{P}\p{Cf}`~]/gu;

/** Bounds the work on a message that repeats itself endlessly. */
const MOST_PLACES = 100;

/**
 * Whether the words stand in the message as one run, whatever their case, width, spacing and
 * punctuation. The run starts and ends with a whole word, so "pay 100" is not in "pay 1000".
 */
export function isQuotedFrom(words: string, message: string): boolean {
  const quote = piecesOf(words).join('');
  if (quote === '') return false;

  const edges = new Set([0]);
  let whole = '';
  for (const piece of piecesOf(message)) {
    whole += piece;
    edges.add(whole.length);
  }

  let start = whole.indexOf(quote);
  for (let place = 0; start >= 0 && place < MOST_PLACES; place++) {
    if (edges.has(start) && edges.has(start + quote.length)) return true;
    start = whole.indexOf(quote, start + 1);
  }
  return false;
}

function piecesOf(text: string): string[] {
  return foldCase(text).match(PIECE) ?? [];
}
