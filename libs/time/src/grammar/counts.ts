import { MONDAY_TO_FRIDAY } from '../calendar/days.js';
import type { CalendarRepeat, DayPart, When } from '../when.js';
import { chineseWeekdays } from './dates-chinese.js';
import { NO_TIME, duration, englishDuration, englishUnit, times } from './durations.js';
import { before, clauseEnd, clauseStart, notAfter, notBefore } from './guards.js';
import { phraseEnd } from './neighbours.js';
import { chineseNumber, englishNumber } from './numbers.js';
import { either, map, maybe, means, sequence, table, words } from './rules.js';
import { pluralWeekday } from './weekdays-english.js';

// How long a repeat goes on, and how often it falls in each period.

const inARow = words('in a row|straight|running|consecutively');
const theNext = means(
  true,
  notAfter('in|within'),
  maybe('each of'),
  words('the next|the coming|next'),
);
const partsOfDays = table<DayPart>({
  'mornings|个早上|个上午': 'morning',
  'afternoons|个下午': 'afternoon',
  evenings: 'evening',
  'nights|个晚上|晚': 'night',
});
const severalDays = sequence(
  [either(englishNumber, chineseNumber), partsOfDays],
  ([days, dayPart]): When => ({ lasting: { ...NO_TIME, days }, dayPart }),
);
const severalWeekdays = sequence(
  [
    englishNumber,
    either(
      map(pluralWeekday, (weekday) => [weekday]),
      table({ weekdays: MONDAY_TO_FRIDAY }),
    ),
  ],
  ([count, weekdays]): When => ({ repeat: { unit: 'week', every: 1 }, weekdays, count }),
);
const severalChineseWeekdays = sequence(
  [chineseNumber, words('个'), chineseWeekdays],
  ([weeks, , weekdays]): When => ({
    repeat: { unit: 'week', every: 1 },
    weekdays,
    count: weeks * weekdays.length,
  }),
);
const stretchOfDays = either(
  severalChineseWeekdays,
  map(duration, (lasting): When => ({ lasting })),
  severalDays,
  severalWeekdays,
);

const englishCount = either<When>(
  sequence([theNext, stretchOfDays], ([, when]) => when),
  sequence([words('for the next|for the coming'), englishUnit], ([, lasting]) => ({ lasting })),
  sequence([words('for'), either(severalDays, severalWeekdays)], ([, when]) => when),
  sequence(
    [words('for'), englishDuration, before(words('starting|beginning|from'))],
    ([, lasting]) => (lasting.ms === 0 ? { lasting } : undefined),
  ),
  sequence([stretchOfDays, inARow], ([when]) => when),
  sequence([englishNumber, words('consecutive|straight'), englishUnit], ([count, , unit]) => ({
    lasting: times(count, unit),
  })),
  sequence([words('for a total of|lasting'), englishDuration], ([, lasting]) => ({ lasting })),
  sequence(
    [
      words('for the rest of|for the remainder of'),
      maybe('the|this'),
      table<When>({
        'day|today': { relativeDay: 0 },
        week: { relativeWeek: 0 },
        month: { relativeMonth: 0 },
        year: { relativeYear: 0 },
      }),
    ],
    ([, , until]) => ({ until }),
  ),
  sequence(
    [
      maybe('for|stop after|a total of'),
      englishNumber,
      words('times'),
      words('in total|in all|in a row'),
    ],
    ([, count]) => ({ count }),
  ),
);

const remindingMe = maybe('提醒|提醒我|叫我|做|吃|用|练');
const enough = maybe('就行|就好|即可|就够|就够了|就行了|就好了|就可以|就可以了');
const chineseCount = either<When>(
  table<When>({
    今明两天: { relativeDay: 0, also: [{ relativeDay: 1 }] },
    明后两天: { relativeDay: 1, also: [{ relativeDay: 2 }] },
  }),
  sequence(
    [
      words(
        '连续|连着|接连|一连|连|持续|为期|坚持|共|一共|总共|未来|接下来|今后|往后|后面|之后的|这',
      ),
      maybe('的'),
      remindingMe,
      stretchOfDays,
      notBefore('内|之内|以内|后'),
    ],
    ([, , , when]) => when,
  ),
  sequence(
    [words('连续|连着|连|共|一共|总共|重复'), remindingMe, chineseNumber, words('次|遍')],
    ([, , count]) => ({ count }),
  ),
  sequence(
    [clauseStart, words('提醒|提醒我|先提醒'), duration, enough, clauseEnd],
    ([, , lasting]) => ({ lasting }),
  ),
  sequence(
    [clauseStart, words('提醒|提醒我'), chineseNumber, words('次|遍'), enough, clauseEnd],
    ([, , count]) => (count > 1 ? { count } : undefined),
  ),
);

/** "For the next 3 days", 「连续四天」, "5 times in all". */
export const count = either(englishCount, chineseCount);

const howOften = either(
  table({ twice: 2, thrice: 3 }),
  sequence([englishNumber, words('times')], ([number]) => number),
);

/** In "knock 3 times" it is no time at all. */
export const possibleCount = sequence([howOften, phraseEnd], ([number]): When => ({
  count: number,
}));

function soOften(number: number, per: CalendarRepeat['unit']): When {
  return { repeat: { unit: per, every: 1 }, frequency: { times: number, per } };
}

/** "Twice a day", 「每周三次」. */
export const frequency = either<When>(
  sequence(
    [
      howOften,
      either(
        sequence(
          [
            words('a|per|every|each'),
            table({ day: 'day', week: 'week', month: 'month', year: 'year' }),
          ],
          ([, per]) => per,
        ),
        table({ daily: 'day', weekly: 'week', monthly: 'month', yearly: 'year' }),
      ),
    ],
    ([number, per]) => soOften(number, per),
  ),
  sequence(
    [
      words('每|每个|一|一个'),
      table({ '天|日': 'day', '周|星期': 'week', 月: 'month', 年: 'year' }),
      chineseNumber,
      words('次|遍|回'),
    ],
    ([, per, number]) => (number > 1 ? soOften(number, per) : undefined),
  ),
);
