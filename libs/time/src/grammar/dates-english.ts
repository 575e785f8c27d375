import { LAST } from '../calendar/days.js';
import type { When } from '../when.js';
import { englishDayPart } from './day-parts.js';
import { NO_TIME, englishUnit } from './durations.js';
import { after, atEnd, before, not, notBefore, tight } from './guards.js';
import { phraseEnd, undetermined } from './neighbours.js';
import { between, englishBelow100, figures, numbered, ordinal, ordinalFigure } from './numbers.js';
import { inQuarter, inYear, numberedQuarter } from './quarters.js';
import { either, list, map, maybe, means, optional, sequence, table, words } from './rules.js';
import { englishAnd, englishWeekday, englishWeekdays, namedWeekday } from './weekdays-english.js';

export const monthName = numbered(`
  january|jan|jan. february|feb|feb. march|mar|mar. april|apr|apr. may june|jun|jun. july|jul|jul.
  august|aug|aug. september|sep|sept|sep.|sept. october|oct|oct. november|nov|nov. december|dec|dec.`);

const which = table({
  'this|this current|current|the current|the same': 0,
  'next|the next|following|the following|the coming|coming|this coming|upcoming': 1,
  'last|previous|the previous|this past|past': -1,
});

const relativeDay = table<When>({
  'today|2day': { relativeDay: 0 },
  'tomorrow|tmr|tmrw|tmw|tomorow|tommorow|tommorrow|tomoro|2moro': { relativeDay: 1 },
  'the day after tomorrow|day after tomorrow|overmorrow': { relativeDay: 2 },
  yesterday: { relativeDay: -1 },
  'the day before yesterday|day before yesterday': { relativeDay: -2 },
  'tonight|tonite': { relativeDay: 0, dayPart: 'night' },
  'last night': { relativeDay: -1, dayPart: 'night' },
  'the week after next|week after next': { relativeWeek: 2 },
  'the month after next|month after next': { relativeMonth: 2 },
  'the weekend|over the weekend': { weekend: true },
  'this weekend|this coming weekend': { weekend: true, coming: true },
  'next weekend': { weekend: true, relativeWeek: 1 },
  'next business day|next working day|next workday|next work day|the next business day|the next working day|the next workday':
    {
      delay: { ...NO_TIME, workdays: 1 },
    },
});

const relativeMonth = sequence([which, words('month')], ([by]): When => ({ relativeMonth: by }));
const relativeYear = sequence([which, words('year')], ([by]): When => ({ relativeYear: by }));
const relativeWeek = sequence([which, words('week')], ([by]): When => ({ relativeWeek: by }));
const relativeQuarter = sequence([which, words('quarter')], ([by]): When => ({
  relativeQuarter: by,
}));
const relativePeriod = either<When>(
  relativeWeek,
  relativeMonth,
  relativeQuarter,
  relativeYear,
  sequence([words('this'), englishDayPart], ([, dayPart]) => ({ relativeDay: 0, dayPart })),
);

const fullYear = either(
  between(1970, 2200, figures(4)),
  sequence(
    [words('two thousand|two thousand and|twenty'), between(10, 99, englishBelow100)],
    ([, year]) => 2000 + year,
  ),
);
const year = either<When>(
  sequence([maybe(',|of|in|-|/'), fullYear, notBefore('am|pm|:')], ([, year]) => ({ year })),
  sequence([maybe(','), either(words("'"), tight('-|/')), figures(2)], ([, , year]) => ({
    year: 2000 + year,
  })),

  sequence([maybe(',|of'), relativeYear], ([, year]) => year),
);
/** Straight after a month, two figures would be the day. */
const yearAfterDay = either(
  year,
  sequence([maybe(','), between(13, 99, figures(2)), atEnd], ([, year]): When => ({
    year: 2000 + year,
  })),
);
const month = either<When>(
  sequence([maybe('this|next'), monthName, optional(year)], ([, month, year]) => ({
    month,
    ...year,
  })),
  relativeMonth,
);

/** The 3 of "May 3pm" and "May 3 times" is no date. */
const notAnHour = not(
  either(words("am|pm|a.m|p.m|o'clock|times"), tight(':'), means(true, englishUnit)),
);
const dayNumber = either(ordinal, figures(1, 2), between(1, 31, englishBelow100));

export const ordinalDays = list(
  sequence([maybe('the'), ordinal], ([, day]) => day),
  sequence(
    [englishAnd, maybe('the'), either(ordinal, table({ 'last day': LAST }))],
    ([, , day]) => day,
  ),
);

const calendarDate = either<When>(
  sequence(
    [
      monthName,
      either(
        maybe('the|-|/'),
        sequence([words(','), before(ordinalFigure)], () => true),
      ),
      dayNumber,
      notAnHour,
      optional(yearAfterDay),
    ],
    ([month, , day, , year]) => ({ month, monthDays: [day], ...year }),
  ),
  sequence(
    [
      maybe('the'),
      either(ordinal, figures(1, 2), between(13, 31, englishBelow100)),
      maybe('-|/'),
      monthName,
      optional(yearAfterDay),
    ],
    ([, day, , month, year]) => ({ month, monthDays: [day], ...year }),
  ),
  sequence(
    [before(either<unknown>(ordinalFigure, words('the'))), ordinalDays, maybe('of'), month],
    ([, monthDays, , month]) => (monthDays.length > 1 ? { ...month, monthDays } : undefined),
  ),
  sequence([maybe('the'), dayNumber, words('of|day of|day in'), month], ([, day, , month]) => ({
    ...month,
    monthDays: [day],
  })),
  sequence(
    [fullYear, maybe(',|-|/'), monthName, maybe('-|/'), dayNumber],
    ([year, , month, , day]) => ({
      year,
      month,
      monthDays: [day],
    }),
  ),
  // "Friday 23 at 4". A smaller number would be the hour.
  sequence([englishWeekday, between(13, 31, figures(2)), phraseEnd], ([day, monthDay]) => ({
    weekdays: [day],
    monthDays: [monthDay],
  })),
  sequence([englishWeekday, figures(1, 2), before(words('at'))], ([day, monthDay]) => ({
    weekdays: [day],
    monthDays: [monthDay],
  })),
);

const nth = either(between(1, 5, ordinal), table({ 'last|final': LAST }));
const fromTheEnd = table({
  'second to last|second-to-last|second last|next to last|penultimate': -2,
});
export const nthWorkday = sequence(
  [
    maybe('the'),
    either(between(1, 23, ordinal), table({ 'last|final': LAST }), fromTheEnd),
    words('weekday|workday|work day|working day|business day'),
  ],
  ([, nthWorkday]): When => ({ nthWorkday }),
);

/** A place within a month that is yet to be named. */
export const placeInMonth = either<When>(
  sequence([maybe('the'), nth, englishWeekday], ([, weekOfMonth, day]) => ({
    weekOfMonth,
    weekdays: [day],
  })),
  sequence(
    [
      maybe('the'),
      notBefore('beginning in|start in|end in'),
      table({ 'last day|final day|last|end': LAST, 'first day|start|beginning': 1, middle: 15 }),
    ],
    ([, , day]) => ({ monthDays: [day] }),
  ),
  sequence([maybe('the'), nth, words('week|weekend')], () => ({ problem: 'vague' })),
  nthWorkday,
);
const someMonth = either(month, table<When>({ 'the month|month': {} }));
const someQuarter = either(
  relativeQuarter,
  table<When>({ 'the quarter|quarter': { relativeQuarter: 0 } }),
  map(
    sequence([words('q'), between(1, 4, figures(1))], ([, number]) => number),
    numberedQuarter,
  ),
);
const someYear = either(relativeYear, table<When>({ 'the year|year': {} }));
const someWeek = either(relativeWeek, table<When>({ 'the week': { relativeWeek: 0 } }));
const withinMonth = either<When>(
  sequence([placeInMonth, words('of|in'), someQuarter], ([place, , quarter]) =>
    inQuarter(place, quarter),
  ),
  sequence([nthWorkday, words('of|in'), someYear], ([place, , year]) => inYear(place, year)),
  sequence([nthWorkday, maybe('of'), someWeek], ([place, , week]) => ({ ...place, ...week })),
  sequence([month, words("'s"), placeInMonth], ([month, , place]) => ({ ...place, ...month })),
  sequence([nthWorkday, relativeMonth], ([place, month]) => ({ ...place, ...month })),
  sequence([placeInMonth, words('of|in'), someMonth], ([place, , month]) => ({
    ...place,
    ...month,
  })),
  sequence([maybe('the'), dayNumber, words('of the month')], ([, day]) => ({ monthDays: [day] })),
  sequence([words('mid|mid-'), month], ([, month]) => ({ ...month, monthDays: [15] })),
  sequence(
    [
      maybe('the'),
      table<When>({
        'end of|last day of': { month: 12, monthDays: [31] },
        'start of|beginning of|first day of': { month: 1, monthDays: [1] },
      }),
      someYear,
    ],
    ([, day, year]) => ({ ...day, ...year }),
  ),
  table<When>({
    'eom|month end|month-end': { monthDays: [LAST] },
    'quarter end|quarter-end': { relativeQuarter: 0, monthOfQuarter: 3, monthDays: [LAST] },
    'eoy|year end|year-end': { month: 12, monthDays: [31] },
  }),
);

const dayOfMonth = sequence(
  [either(after('on'), before(means(true, maybe('the'), ordinalFigure))), ordinalDays, phraseEnd],
  ([, monthDays]): When => ({ monthDays }),
);

export const englishDate = either<When>(
  relativeDay,
  relativePeriod,
  namedWeekday,
  calendarDate,
  withinMonth,
  dayOfMonth,
  sequence(
    [either(after('in|until|starting|from|through'), before(words('this|next'))), month],
    ([, month]) => month,
  ),
  sequence([after('in'), fullYear, phraseEnd], ([, year]) => ({ year })),
);

export const possibleEnglishDate = either<When>(
  sequence([undetermined, englishWeekdays], ([, weekdays]) => ({ weekdays })),
  sequence([before(words('the')), ordinalDays, phraseEnd], ([, monthDays]) => ({ monthDays })),
  sequence([after('and|,'), monthName, phraseEnd], ([, month]) => ({ month })),
  sequence([undetermined, words('weekend')], () => ({ weekend: true })),
);

export const bareEnglishDate = either<When>(
  month,
  sequence([ordinalDays, phraseEnd], ([monthDays]) => ({ monthDays })),
);
