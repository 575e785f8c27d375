import { modulo } from '../calendar/days.js';
import type { When } from '../when.js';
import { after, atEnd, before, not, notAfter } from './guards.js';
import { undetermined } from './neighbours.js';
import { englishNumber, numbered } from './numbers.js';
import { either, list, maybe, means, optional, sequence, table, words } from './rules.js';

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const fullWeekday = numbered(WEEKDAYS.map((name) => withSlips(name).join('|')).join(' '));

/** The word, also with an inner letter left out or swapped with the next: "firday", "thurday". */
function withSlips(word: string): string[] {
  const spellings = new Set([word]);
  for (let at = 1; at < word.length - 1; at++) {
    const [head, letter, next] = [word.slice(0, at), word.charAt(at), word.charAt(at + 1)];
    const tail = word.slice(at + 2);
    spellings.add(head + next + tail).add(head + next + letter + tail);
  }
  return [...spellings];
}

const shortWeekday = sequence(
  [numbered('mon tue|tues wed|weds thu|thur|thurs fri sat sun'), maybe('.')],
  ([weekday]) => weekday,
);
export const englishWeekday = either(fullWeekday, shortWeekday);
export const pluralWeekday = numbered(
  'mondays tuesdays wednesdays thursdays fridays saturdays sundays',
);

export function weekdayRange(first: number, last: number): number[] {
  const length = modulo(last - first, 7) + 1;
  return Array.from({ length }, (_, step) => modulo(first - 1 + step, 7) + 1);
}

export const englishAnd = words('and|,|, and|&|/');
const listedWeekday = either(englishWeekday, pluralWeekday);
export const englishWeekdayRange = sequence(
  [englishWeekday, words('to|through|thru|-'), englishWeekday],
  ([first, , last]) => weekdayRange(first, last),
);
export const englishWeekdays = either(
  englishWeekdayRange,
  list(
    listedWeekday,
    sequence([optional(englishAnd), maybe('every|on'), listedWeekday], ([, , day]) => day),
  ),
);

/** These are also everyday words. */
const unsureWeekday = words('sat|sun|wed');
const endsSentence = means(
  true,
  undetermined,
  notAfter('i|we|he|she|they|some|of|in|to|get|mr|mr.|ms|ms.|call'),
  unsureWeekday,
  maybe('.'),
  atEnd,
);
export const namedWeekday = either<When>(
  sequence(
    [either(after('on'), not(unsureWeekday), before(endsSentence)), englishWeekdays],
    ([, weekdays]) => ({
      weekdays,
    }),
  ),
  sequence([words('this'), englishWeekday], ([, day]) => ({ weekdays: [day], coming: true })),
  sequence(
    [words('coming|this coming|the coming|upcoming|this upcoming'), englishWeekday],
    ([, day]) => ({
      weekdays: [day],
      weekdaysAhead: 1,
    }),
  ),
  sequence(
    [table({ 'next|the next|this next|the following': 1, 'last|this past': -1 }), englishWeekday],
    ([relativeWeek, day]) => ({ relativeWeek, weekdays: [day] }),
  ),
  sequence([maybe('the'), englishWeekday, words('after next')], () => ({ problem: 'vague' })),
  sequence(
    [englishNumber, either(pluralWeekday, fullWeekday), words('from now|from today')],
    ([weekdaysAhead, day]) => ({ weekdays: [day], weekdaysAhead }),
  ),
);
