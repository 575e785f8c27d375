import { firstFew, lastFew, range } from '../counting.js';
import { regex } from '../pattern.js';
import { NOUN } from './words.js';

const DIGITS = '一二三四五六七八九';
const NUMBER = `(\\d\\d?|[${DIGITS}两十]{1,3})`;
const PADDING = new RegExp(`${NOUN}|列表[上里中]?|[那这][个条]|[把将我的了吧都就是掉]`, 'g');
const FEW = regex`^(前面?|最?后面?)${NUMBER}[个条项]$`;
const RANGE = regex`^第?${NUMBER}[个条项]?[-~到至]第?${NUMBER}[个条项]?$`;
/** 「两个」 counts; only 「第二个」, 「2」 and 「二」 point. */
const PLACE = regex`^(?:第|(?!.*[个条项两]))${NUMBER}[个条项]?$`;

/** 「2」, 「第一个和第三个」, 「1到3」, 「最后两个」. */
export function positions(folded: string): number[] {
  const places = folded
    .replace(PADDING, '')
    .split(/[ ,、和跟与及]|(?<=[个条项])(?=第)/)
    .filter(Boolean)
    .map(placesOf);
  return places.every((place) => place.length > 0) ? places.flat() : [];
}

function placesOf(word: string): number[] {
  if (/^(?:最后|后者|后面)$/.test(word)) return [-1];
  if (/^(?:前者|前面|头一个)$/.test(word)) return [1];

  const [, end, count] = FEW.exec(word) ?? [];
  if (end && count)
    return end.startsWith('前') ? firstFew(valueOf(count)) : lastFew(valueOf(count));
  const [, from, to] = RANGE.exec(word) ?? [];
  if (from && to) return range(valueOf(from), valueOf(to));
  const [, place] = PLACE.exec(word) ?? [];
  if (!place) return [];
  // 「第二三个」 names two.
  return /[\d十]/.test(place) ? [valueOf(place)] : place.split('').map(valueOf);
}

function valueOf(numeral: string): number {
  if (/^\d/.test(numeral)) return Number(numeral);
  const digit = (text: string) => (text === '' ? 0 : DIGITS.indexOf(text.replace('两', '二')) + 1);
  const [tens = '', units] = numeral.split('十');
  return units === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(units);
}
