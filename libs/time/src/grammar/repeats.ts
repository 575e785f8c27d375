import { DAY, HOUR, LAST, MONDAY_TO_FRIDAY } from '../calendar/days.js';
import type { Duration, When } from '../when.js';
import {
  chineseWeekdayRange,
  chineseWeekdays,
  dayInMonth,
  dayInQuarter,
  nthWorkday as chineseWorkday,
} from './dates-chinese.js';
import { englishDate, monthName, nthWorkday, ordinalDays, placeInMonth } from './dates-english.js';
import { numericDate } from './dates-numeric.js';
import { chineseDayPart, englishDayPart, shortDayPart } from './day-parts.js';
import { chineseUnit, duration, englishDuration, englishUnit, times } from './durations.js';
import { before, not, notBefore } from './guards.js';
import { englishHoliday } from './holidays.js';
import { lunarDays } from './lunar.js';
import { adverbEnd, phraseEnd } from './neighbours.js';
import { chineseNumber, englishNumber, ordinal } from './numbers.js';
import { inYear } from './quarters.js';
import { either, map, maybe, means, sequence, table, words } from './rules.js';
import { englishWeekdayRange, englishWeekdays, pluralWeekday } from './weekdays-english.js';

const DAILY: When = { repeat: { unit: 'day', every: 1 } };
const WEEKLY: When = { repeat: { unit: 'week', every: 1 } };
const MONTHLY: When = { repeat: { unit: 'month', every: 1 } };
const QUARTERLY: When = { repeat: { unit: 'month', every: 3, aligned: true } };
const HALF_YEARLY: When = { repeat: { unit: 'month', every: 6, aligned: true } };
const YEARLY: When = { repeat: { unit: 'year', every: 1 } };
const WEEKDAYS: When = { ...WEEKLY, weekdays: MONDAY_TO_FRIDAY };
const WORKDAYS: When = { ...WEEKDAYS, repeat: { unit: 'week', every: 1, workdays: true } };
const WEEKENDS: When = { ...WEEKLY, weekdays: [6, 7] };

function everyLength({ months, days, workdays, ms }: Duration): When {
  if (workdays === 1) return WORKDAYS;
  if (workdays > 0 || (months > 0 && days + ms > 0)) return { problem: 'unsupported' };
  if (months + days + ms === 0) return { problem: 'invalid' };
  if (ms > 0) return { repeat: { unit: 'ms', every: days * DAY + ms } };
  if (months % 12 !== 0) return { repeat: { unit: 'month', every: months } };
  if (months > 0) return { repeat: { unit: 'year', every: months / 12 } };
  if (days % 7 === 0) return { repeat: { unit: 'week', every: days / 7 } };
  return { repeat: { unit: 'day', every: days } };
}

function weeklyOn(weekdays: number[], every = 1): When {
  return { repeat: { unit: 'week', every }, weekdays };
}

const every = words('every|each|every single');
const everyNth = either(
  means(1, every),
  table({ 'every other|every second|every alternate|alternate|every 2nd': 2, 'every third': 3 }),
);
const everyMonth = either(
  sequence([everyNth, words('month')], ([count]): When => ({
    repeat: { unit: 'month', every: count },
  })),
  sequence([every, englishNumber, words('months')], ([, count]): When => ({
    repeat: { unit: 'month', every: count },
  })),
  sequence([every, monthName], ([, month]): When => ({ ...YEARLY, month })),
  sequence(
    [every, table({ quarter: QUARTERLY, 'half year|half-year': HALF_YEARLY })],
    ([, when]) => when,
  ),
);
const daysOfMonth = either(
  placeInMonth,
  sequence([ordinalDays, maybe('day')], ([monthDays]): When => ({ monthDays })),
);

const adverb = table<When>({
  hourly: { repeat: { unit: 'ms', every: HOUR } },
  'daily|everyday': DAILY,
  nightly: { ...DAILY, dayPart: 'night' },
  weekly: WEEKLY,
  fortnightly: { repeat: { unit: 'week', every: 2 } },
  monthly: MONTHLY,
  quarterly: QUARTERLY,
  'semiannually|semi-annually|half-yearly|half yearly|semiannual|semi-annual': HALF_YEARLY,
  'yearly|annually|annual': YEARLY,
  weekdays: WEEKDAYS,
  'workdays|working days|business days': WORKDAYS,
  weekends: WEEKENDS,
  'weekday mornings': { ...WEEKDAYS, dayPart: 'morning' },
  'weekday evenings|weeknights': { ...WEEKDAYS, dayPart: 'evening' },
  mornings: { ...DAILY, dayPart: 'morning' },
  evenings: { ...DAILY, dayPart: 'evening' },
  'biweekly|bi-weekly|bimonthly|biannually': { problem: 'vague' },
});

/** In "every March 3" there is more to come. */
const notADay = not(either(englishNumber, ordinal));

const englishRepeat = either<When>(
  sequence([adverb, adverbEnd], ([when]) => when),
  sequence([everyMonth, notBefore('hour|of an hour'), notADay], ([when]) => when),
  sequence(
    [either(everyMonth, adverb), maybe(','), words('on|at'), placeInMonth],
    ([when, , , place]) => (when.repeat?.unit === 'month' ? { ...when, ...place } : undefined),
  ),
  sequence([nthWorkday, words('of|in'), every, words('week')], ([place]) => ({
    ...WEEKLY,
    ...place,
  })),
  sequence([placeInMonth, words('of|in'), every, words('year')], ([place]) =>
    inYear(place, YEARLY),
  ),
  sequence([every, numericDate], ([, date]) => (date.year ? undefined : { ...YEARLY, ...date })),
  sequence(
    [every, table<When>({ 'month end|month-end': MONTHLY, 'quarter end|quarter-end': QUARTERLY })],
    ([, when]) => ({
      ...when,
      monthDays: [LAST],
    }),
  ),
  sequence([everyNth, englishUnit], ([count, unit]) => everyLength(times(count, unit))),
  sequence([words('every|once every|once'), englishDuration], ([, length]) => everyLength(length)),
  // "Every second Tuesday" is fortnightly, unless a month follows.
  sequence(
    [every, daysOfMonth, words('of the month|of every month|of each month')],
    ([, days]) => ({
      ...MONTHLY,
      ...days,
    }),
  ),
  sequence([everyNth, englishWeekdays], ([count, weekdays]) => weeklyOn(weekdays, count)),
  sequence([every, daysOfMonth, phraseEnd], ([, days]) => ({ ...MONTHLY, ...days })),
  sequence([before(pluralWeekday), englishWeekdays], ([, weekdays]) => weeklyOn(weekdays)),
  map(englishWeekdayRange, (weekdays) => weeklyOn(weekdays)),
  sequence([every, englishDayPart], ([, dayPart]) => ({ ...DAILY, dayPart })),
  sequence(
    [
      every,
      table({ 'weekday|week day': WEEKDAYS, 'workday|work day': WORKDAYS, weekend: WEEKENDS }),
    ],
    ([, when]) => when,
  ),
  sequence([daysOfMonth, words('of|in'), everyMonth], ([days, , month]) => ({ ...month, ...days })),
  sequence([every, before(either(monthName, ordinal)), englishDate], ([, , date]) =>
    date.month === undefined ? undefined : { ...YEARLY, ...date },
  ),
  sequence([every, englishHoliday], ([, day]) => ({ ...YEARLY, ...day })),
);

const each = words('每|每个|每一|每一个|每逢');
const once = maybe('一次|1次');
const monthly = either<When>(
  means(MONTHLY, each, words('月')),
  sequence([words('每|每隔'), chineseNumber, words('个月')], ([, every]) =>
    every > 0 ? { repeat: { unit: 'month', every } } : undefined,
  ),
);

const quarterly = either<When>(
  means(QUARTERLY, each, words('季度|季')),
  means(HALF_YEARLY, words('每半年')),
);

const chineseRepeat = either<When>(
  sequence([quarterly, once], ([when]) => when),
  sequence([quarterly, maybe('的'), dayInQuarter], ([when, , day]) => ({ ...when, ...day })),
  sequence([each, words('周|星期'), maybe('的'), chineseWorkday], ([, , , day]) => ({
    ...WEEKLY,
    ...day,
  })),
  sequence(
    [
      each,
      words('年'),
      maybe('的'),
      either(
        chineseWorkday,
        table<When>({ 第一天: { monthDays: [1] }, '最后一天|底|末': { monthDays: [LAST] } }),
      ),
    ],
    ([, , , day]) => inYear(day, YEARLY),
  ),
  sequence([each, maybe('农历|阴历'), lunarDays], ([, , days]) => ({ ...MONTHLY, ...days })),
  sequence([each, chineseWeekdays], ([, weekdays]) => weeklyOn(weekdays)),
  sequence([words('每隔一|隔|每两|每两个'), chineseWeekdays], ([, days]) => weeklyOn(days, 2)),
  map(chineseWeekdayRange, (weekdays) => weeklyOn(weekdays)),
  sequence([each, chineseUnit, once], ([, unit]) => everyLength(unit)),
  // 「每隔一天」 skips a day, but 「每隔三天」 is commonly every third.
  table<When>({
    '每隔一天|每隔1天|隔一天|每隔天': { repeat: { unit: 'day', every: 2 } },
    '每隔一周|每隔1周|每隔一个星期|隔周|每隔周': { repeat: { unit: 'week', every: 2 } },
    '天天|一天一次': DAILY,
    一周一次: WEEKLY,
    '每个整点|每整点|每逢整点': { repeat: { unit: 'ms', every: HOUR }, onTheHour: true },
    '工作日|上班日|每个上班日': WORKDAYS,
    '每周末|每个周末|每逢周末': WEEKENDS,
  }),
  sequence([words('每|每隔|每过'), duration, once], ([, length]) => everyLength(length)),
  sequence([duration, before(words('提醒我一次|提醒一次|叫我一次|一次'))], ([length]) =>
    everyLength(length),
  ),
  sequence([each, before(words('农历|阴历'))], () => MONTHLY),
  sequence([each, shortDayPart], ([, dayPart]) => ({ ...DAILY, dayPart })),
  sequence([each, before(chineseDayPart)], () => DAILY),
  monthly,
  sequence([monthly, maybe('的'), dayInMonth], ([repeat, , day]) => ({ ...repeat, ...day })),
);

export const repeat = either(englishRepeat, chineseRepeat);
