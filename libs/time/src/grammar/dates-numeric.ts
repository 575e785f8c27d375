import { SECOND } from '../calendar/days.js';
import type { ClockTime, When } from '../when.js';
import { amOrPm, colonClock } from './clocks-english.js';
import { atClocks } from './clocks.js';
import { chineseDayPart } from './day-parts.js';
import { after, before, glued, not, notAfter, tight } from './guards.js';
import { phraseEnd, unlabelled } from './neighbours.js';
import { between, figures } from './numbers.js';
import { digits, either, map, maybe, optional, sequence, table, words } from './rules.js';
import { inZone, signedOffset } from './zones.js';

const fullYear = between(1970, 2200, figures(4));
const small = figures(1, 2);
const separator = tight('-|/|.');

function date(year: number, month: number, day: number): When {
  return { year, month, monthDays: [day] };
}

/** The month comes first, unless it cannot. */
function monthAndDay(first: number, second: number): When {
  return first > 12 && second <= 12
    ? { month: second, monthDays: [first] }
    : { month: first, monthDays: [second] };
}

function plausible(first: number, second: number): When | undefined {
  const [least, most] = [Math.min(first, second), Math.max(first, second)];
  return least >= 1 && least <= 12 && most <= 31 ? monthAndDay(first, second) : undefined;
}

const compactDate = map(digits, (text) => {
  const [, year, month, day] = /^(20\d\d)(0[1-9]|1[0-2])([0-3]\d)$/.exec(text) ?? [];
  return year ? date(Number(year), Number(month), Number(day)) : undefined;
});
const yearFirst = either(
  sequence([fullYear, separator, small, separator, small], ([year, , month, , day]) =>
    date(year, month, day),
  ),
  sequence([unlabelled, compactDate], ([, when]) => when),
);
const yearLast = either<When>(
  sequence([small, separator, small, separator, fullYear], ([first, , second, , year]) => ({
    ...monthAndDay(first, second),
    year,
  })),
  sequence([small, tight('/|-'), small, tight('/|-'), figures(2)], ([first, , second, , year]) => {
    const day = plausible(first, second);
    return day && { ...day, year: 2000 + year };
  }),
);

const utcOffset = either(
  table({ z: 'UTC' }),
  sequence([glued, signedOffset], ([, zone]) => zone),
);
const compactClock = map(digits, (text): ClockTime | undefined => {
  const [, hour, minute, second = 0] = /^(\d\d)(\d\d)?(\d\d)?$/.exec(text) ?? [];
  return hour
    ? { hour: Number(hour), minute: Number(minute ?? 0), ms: Number(second) * SECOND }
    : undefined;
});

/** ISO 8601, and the same with a space for the T. */
const timestamp = sequence(
  [
    yearFirst,
    either(
      sequence([maybe('t'), colonClock, not(amOrPm)], ([, clock]) => clock),
      sequence([words('t'), compactClock], ([, clock]) => clock),
    ),
    optional(utcOffset),
  ],
  ([day, clock, zone]): When => ({
    ...day,
    ...atClocks([{ ...clock, half: 'exact' }]),
    ...(zone === undefined ? {} : inZone(zone)),
  }),
);

export const numericDate = either<When>(
  timestamp,
  sequence(
    [
      notAfter('码|码:|码是|单号|编号|code|code:|code is'),
      either(yearFirst, yearLast),
      maybe('号|日'),
    ],
    ([, when]) => when,
  ),
  sequence([unlabelled, small, words('/'), small, phraseEnd], ([, first, , second]) =>
    plausible(first, second),
  ),
  sequence([small, separator, small, words('号|日')], ([first, , second]) =>
    monthAndDay(first, second),
  ),
  sequence([after('on'), small, tight('-|.'), small, phraseEnd], ([, first, , second]) =>
    plausible(first, second),
  ),
  // 「3.15下午两点」
  sequence([small, tight('.'), small, before(chineseDayPart)], ([first, , second]) =>
    plausible(first, second),
  ),
);

/** "09-01" may be a score or a range. */
export const possibleNumericDate = sequence(
  [small, tight('-'), figures(2), phraseEnd],
  ([first, , second]) => plausible(first, second),
);
