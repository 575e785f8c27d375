import { firstFew, lastFew, range } from '../counting.js';
import { oneOf, regex } from '../pattern.js';
import { NOUN } from './words.js';

const CARDINALS = 'one two three four five six seven eight nine ten'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const PADDING = oneOf`the, my, and, number, no, item, just, only, mark, as, is, are, with, ${NOUN},
  (?:on|in|from) (?:my|the) list, (?<=(?:st|nd|rd|th|latter|former) )ones?`;
const PADDED = new RegExp(regex`\b${PADDING}\b|[#,.&]`, 'g');

/** "2", "1 and 3", "2-4", "the second one", "the last two". */
export function positions(folded: string): number[] {
  if (/^(?:the )?earlier one$/.test(folded)) return [1];
  if (/^(?:the )?later one$/.test(folded)) return [-1];
  const words = folded.replace(PADDED, ' ').split(' ').filter(Boolean);
  const [end, size] = words;
  const count = cardinal(size ?? '');
  if (words.length === 2 && count && (end === 'first' || end === 'last')) {
    return end === 'first' ? firstFew(count) : lastFew(count);
  }
  const places = words.map(placesOf);
  return places.every((place) => place.length > 0) ? places.flat() : [];
}

function placesOf(word: string): number[] {
  if (word === 'last' || word === 'latter') return [-1];
  if (word === 'former') return [1];
  const [, from, to] = /^(\d\d?)-(\d\d?)$/.exec(word) ?? [];
  if (from && to) return range(Number(from), Number(to));
  const place = ORDINALS.indexOf(word) + 1 || cardinal(word.replace(/(?<=\d)(?:st|nd|rd|th)$/, ''));
  return place ? [place] : [];
}

function cardinal(word: string): number {
  return /^\d\d?$/.test(word) ? Number(word) : CARDINALS.indexOf(word) + 1;
}
