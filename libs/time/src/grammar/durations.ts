import { DAY, HOUR, MINUTE, SECOND } from '../calendar/days.js';
import type { Duration, When } from '../when.js';
import { after, before, clauseStart, not, notAfter, notBefore, tight } from './guards.js';
import { phraseEnd } from './neighbours.js';
import { between, chineseNumber, decimal, englishNumber, figures, ordinal } from './numbers.js';
import { either, list, map, maybe, means, sequence, table, words, type Rule } from './rules.js';

export const NO_TIME: Duration = { months: 0, days: 0, workdays: 0, ms: 0 };
const second = { ...NO_TIME, ms: SECOND };
const minute = { ...NO_TIME, ms: MINUTE };
const quarterHour = { ...NO_TIME, ms: 15 * MINUTE };
const hour = { ...NO_TIME, ms: HOUR };
const day = { ...NO_TIME, days: 1 };
const workday = { ...NO_TIME, workdays: 1 };
const week = { ...NO_TIME, days: 7 };
const month = { ...NO_TIME, months: 1 };
const year = { ...NO_TIME, months: 12 };

/** A fraction spills into the next smaller unit: half a month is 15 days, half a day 12 hours. */
export function times(count: number, unit: Duration): Duration {
  const months = count * unit.months;
  const days = count * unit.days + Math.round((months % 1) * 30);
  return {
    months: Math.trunc(months) || 0,
    days: Math.trunc(days) || 0,
    workdays: Math.round(count * unit.workdays) || 0,
    ms: Math.round(count * unit.ms + (days % 1) * DAY) || 0,
  };
}

function sum(durations: Duration[]): Duration {
  return durations.reduce((a, b) => ({
    months: a.months + b.months,
    days: a.days + b.days,
    workdays: a.workdays + b.workdays,
    ms: a.ms + b.ms,
  }));
}

export const englishUnit = table<Duration>({
  'second|seconds|sec|secs': second,
  'minute|minutes|min|mins': minute,
  'hour|hours|hr|hrs': hour,
  'day|days': day,
  'business day|business days|working day|working days|workday|workdays|work day|work days':
    workday,
  'week|weeks|wk|wks': week,
  'fortnight|fortnights': times(2, week),
  'month|months': month,
  'year|years|yr|yrs': year,
});
const unitLetter = table<Duration>({ s: second, m: minute, h: hour, d: day, w: week });

const figureAmount = either(
  figures(1, 9),
  decimal,
  sequence([figures(1), tight('/'), figures(1)], ([top, , bottom]) =>
    top < bottom ? top / bottom : undefined,
  ),
);
const englishAmount = either(
  englishNumber,
  figureAmount,
  table({
    'a|an|another': 1,
    'a couple|a couple of|couple of|a pair of': 2,
    'half|half a|half an|a half|half of an': 0.5,
    'a quarter|quarter|quarter of an|a quarter of an|quarter-of-an': 0.25,
    'three quarters of an|three-quarters of an': 0.75,
  }),
  sequence([figureAmount, words('an|of an')], ([amount]) => (amount < 1 ? amount : undefined)),
  sequence(
    [englishNumber, words('and a half|and an half|and half|1/2|½')],
    ([whole]) => whole + 0.5,
  ),
);
const englishTerm = either(
  sequence(
    [englishAmount, maybe('-|more|extra'), englishUnit, maybe('and a half')],
    ([amount, , unit, half]) => times(amount + (half ? 0.5 : 0), unit),
  ),
  sequence([figureAmount, unitLetter], ([amount, unit]) => times(amount, unit)),
);
export const englishDuration = either(
  map(
    list(
      englishTerm,
      sequence([maybe('and|,'), englishTerm], ([, term]) => term),
    ),
    sum,
  ),
  sequence([englishNumber, words('h|hour|hours'), englishNumber, phraseEnd], ([hours, , minutes]) =>
    sum([times(hours, hour), times(minutes, minute)]),
  ),
);

export const chineseUnit = table<Duration>({
  '秒|秒钟': second,
  '分|分钟': minute,
  刻钟: quarterHour,
  '小时|钟头': hour,
  '天|日': day,
  工作日: workday,
  '周|星期|礼拜': week,
  年: year,
});
const chineseAmount = either(chineseNumber, decimal, table({ 半: 0.5 }));
/** 「一个周五的提醒」 holds a Friday, not a week. */
const notAWeekday = not(
  means(true, after('个周|个星期|个礼拜'), words('一|二|三|四|五|六|日|天|末'), notBefore('次')),
);
const chineseTerm = either(
  sequence([chineseAmount, maybe('个'), chineseUnit, notAWeekday], ([amount, , unit]) =>
    times(amount, unit),
  ),
  // Without 个, 三月 is March.
  sequence([chineseAmount, words('个月')], ([amount]) => times(amount, month)),
  means(times(0.5, month), words('半月')),
  sequence(
    [chineseNumber, words('个半'), either(chineseUnit, table({ 月: month }))],
    ([whole, , unit]) => times(whole + 0.5, unit),
  ),
  sequence([chineseNumber, maybe('个'), chineseUnit, words('半'), maybe('钟')], ([whole, , unit]) =>
    times(whole + 0.5, unit),
  ),
);
const chineseDuration = map(
  list(
    chineseTerm,
    sequence([maybe('零|又'), chineseTerm], ([, term]) => term),
  ),
  sum,
);

export const duration = either(englishDuration, chineseDuration);

const roughly = maybe('about|around|approximately|approx|roughly|like|exactly|just|another|~');
const fromNow = table({
  'from now|from today|later|hence|后|以后|之后|过后': 1,
  'ago|前|以前|之前': -1,
});

const signedDelay: Rule<Duration> = either(
  sequence(
    [words('in|after'), roughly, duration, maybe("time|'s time|' time|from now|or so")],
    ([, , length]) => length,
  ),
  sequence([duration, maybe('左右'), fromNow], ([length, , sign]) => times(sign, length)),
  sequence(
    [words('过|再过|等|再等|等个|过个'), duration, maybe('后|以后|之后')],
    ([, length]) => length,
  ),
  // "In 15" is minutes; "cut it in 2" is not.
  sequence([words('in'), englishNumber, phraseEnd], ([, count]) =>
    count % 5 === 0 && count <= 90 ? times(count, minute) : undefined,
  ),
);

/** "In 2 hours", 「半小时后」, "3 days ago". */
export const delay = either<When>(
  map(signedDelay, (length) => ({ delay: length })),
  sequence([englishDuration, words('from right now')], ([length]) => ({
    delay: length,
    sameTime: true,
  })),
);

const direction = table({
  'before|earlier|early|ahead|ahead of|prior|prior to|beforehand|in advance|in advance of|sooner':
    -1,
  'after|from|afterwards': 1,
});

const noticeBefore = means(
  true,
  maybe("'s|'|advance"),
  words('reminder|notification|alert|alarm|notice|warning|heads up|heads-up'),
  words('before|ahead of|prior to'),
);

const workingDay = words('working day|business day|workday|work day');
const holidayEnd = maybe('假期|长假|假|假期结束|放假结束|结束');

/** "The first working day after", 「前最后一个工作日」. */
const workdaysAway = either(
  sequence(
    [maybe('the'), either(ordinal, table({ next: 1 })), workingDay, words('after|following')],
    ([, count]) => count,
  ),
  means(-1, maybe('the'), maybe('last'), workingDay, words('before')),
  sequence(
    [
      holidayEnd,
      words('后|之后|以后|过后'),
      maybe('的'),
      words('第'),
      between(1, 99, chineseNumber),
      words('个工作日'),
    ],
    ([, , , , count]) => count,
  ),
  means(1, holidayEnd, words('后|之后'), maybe('的'), words('首个工作日|上班第一天|第一天上班')),
  means(-1, maybe('假期|长假|放假'), words('前|之前'), maybe('的'), words('最后一个工作日')),
);

/** "10 minutes before", 「提前一天」: counted from another time in the sentence. */
export const offset: Rule<When> = either<When>(
  sequence([englishDuration, direction], ([length, sign]) => ({ offset: times(sign, length) })),
  sequence(
    [
      table({ '提前|提早|提前个|前|之前|的前': -1, '后|之后|的后': 1 }),
      duration,
      notBefore('后|以后|之后'),
    ],
    ([sign, length]) => ({ offset: times(sign, length) }),
  ),
  // "A two-day reminder before the trip". The noun is the request, so it stays.
  sequence([englishDuration, before(noticeBefore)], ([length]) => ({ offset: times(-1, length) })),
  sequence(
    [words('with'), englishDuration, maybe("'s|'"), words('notice|warning')],
    ([, length]) => ({
      offset: times(-1, length),
    }),
  ),
  sequence(
    [clauseStart, words('早|会前|课前|开始前|出发前|到期前|截止前'), duration],
    ([, , length]) => ({
      offset: times(-1, length),
    }),
  ),
  map(workdaysAway, (count) => ({ offset: times(count, workday) })),
  // "A week on Friday".
  sequence([notAfter('in'), words('a week on')], () => ({ offset: week })),
  table<When>({
    'a week today|today week': { delay: week },
    'a week tomorrow|tomorrow week': { relativeDay: 1, offset: week },
    'the day before|day before|the eve of|头一天|头天': { offset: times(-1, day) },
    'the night before|the evening before|前一晚|头一晚|前夜': {
      offset: times(-1, day),
      dayPart: 'night',
    },
    'the week before': { offset: times(-1, week) },
    'the day after|day after|the next day|next day|the following day|次日|翌日|第二天': {
      offset: day,
    },
    'the same day|the day of|on the day|当天': { offset: NO_TIME },
    'the morning of': { offset: NO_TIME, dayPart: 'morning' },
  }),
);

/** "Within 2 hours", 「三天内」: a stretch that begins now. */
export const stretch = map(
  either(
    sequence(
      [words('within|within the next|in the next|in the coming'), duration],
      ([, length]) => length,
    ),
    sequence([maybe('未来|接下来|今后'), duration, words('内|之内|以内')], ([, length]) => length),
    sequence([after('in|over'), words('the next hour')], () => hour),
    means(hour, words('within the hour')),
  ),
  (length): When => ({ from: { relativeDay: 0 }, until: { delay: length } }),
);
