import { MONDAY_TO_FRIDAY } from '../calendar/days.js';
import type { When } from '../when.js';
import { chineseDate } from './dates-chinese.js';
import { bareEnglishDate, englishDate, possibleEnglishDate } from './dates-english.js';
import { numericDate } from './dates-numeric.js';
import { after, before, clauseEnd, clauseStart, not } from './guards.js';
import { chineseHoliday, englishHoliday } from './holidays.js';
import { hoursRange, openHours } from './hours.js';
import { either, list, map, maybe, means, sequence, table, words } from './rules.js';
import { englishWeekdays } from './weekdays-english.js';

const day = either<When>(
  table<When>({
    'weekends|the weekend|the weekends|a weekend|weekend|双休日|双休': { weekend: true },
    weekdays: { weekdays: MONDAY_TO_FRIDAY },
    'holidays|public holidays|bank holidays|a holiday|a public holiday|节假日|法定节假日|法定假日':
      {
        holidays: true,
      },
  }),
  englishDate,
  possibleEnglishDate,
  bareEnglishDate,
  englishHoliday,
  sequence([words('a'), englishWeekdays], ([, weekdays]) => ({ weekdays })),
  numericDate,
  chineseDate,
  // Alone, 春节 may be its day or its week off.
  sequence([chineseHoliday, words('那天|当天')], ([date]) => date),
);
const days = either<When>(
  sequence([day, maybe('那天|当天|这天|这两天|那次|那一次')], ([when]) => when),
  sequence(
    [maybe('from|从'), day, words('to|through|until|-|~|到|至'), day, maybe('期间')],
    // "Sundays until March" is no range.
    ([, from, , until]) => (from.weekdays && until.month ? undefined : { from, until }),
  ),
  sequence([words('between'), day, words('and'), day], ([, from, , until]) => ({ from, until })),
);
const item = sequence(
  [maybe('on|in|at|for|during|over|在|每|每个|逢|遇|遇到'), either(hoursRange, openHours, days)],
  ([, when]) => when,
);

/** In "1 and 2 March" and 「3月1日和2日」, a day with no month has its neighbour's. */
function withMonths(items: When[]): When[] {
  return items.map((one, index) => {
    const { month } = items.slice(0, index).findLast((other) => other.month) ?? {};
    const lacksMonth = one.monthDays && (one.month ?? one.relativeMonth) === undefined;
    return lacksMonth && month ? { ...one, month } : one;
  });
}

/** In "Sundays, in August" the month is not one more exception. */
const notAfterComma = not(means(true, after(','), words('in|during')));

const items = map(
  list(
    item,
    sequence(
      [words('and|or|,|, and|, or|nor|、|和|跟|及|以及|与|还有|,还有'), notAfterComma, item],
      ([, , when]) => when,
    ),
  ),
  withMonths,
);

const contrast = 'but|just|only|though|and|however|但|但是|不过|就是';
const opener = either(
  means(
    true,
    maybe(contrast),
    words(`
      except|excluding|other than|apart from|with the exception of|skip|skipping|leave out|leaving out|
      unless it's|unless it is|no need|no reminder|no reminders|除了|除去|跳过|不含|不包括`),
  ),
  means(
    true,
    either(words(contrast), clauseStart),
    words("not|never|don't bother|don't remind me|nothing"),
  ),
  means(
    true,
    after('day|night|morning|evening|weekday|daily|week|month'),
    words('but|bar|save|minus'),
  ),
  means(true, clauseStart, words('no|minus')),
  means(true, words('not|never'), before(words('on|after|before|between'))),
);

/** The end of 「除周日外」, and not the 外 of 「删除周日外出的提醒」. */
const apart = either(
  words('以外|之外'),
  means(true, words('外'), either(clauseEnd, before(words('每|天天|都|提醒')))),
);
const particle = maybe('了|啦|吧|哈|了吧|了哈');
const noNeed = means(
  true,
  maybe('休息|休息,|放假|放假,'),
  maybe('就|都|也|可以|就先|先'),
  either(
    words('算|免|跳过'),
    means(
      true,
      words('不用|不必|不需要|无需|不要|别|不'),
      maybe('再'),
      words('提醒|提醒我|叫|叫我|发|响'),
    ),
    words('不用|不必|不需要'),
  ),
  particle,
);
/** These are also things to be reminded of: 「提醒我周末休息」. */
const rest = means(
  true,
  maybe('就'),
  words('休息|暂停|停|不算|不要|off|excepted|excluded|not included'),
  maybe('一天|一次'),
  particle,
);

/** "Except Sundays", "just not this Thursday", 「周末就算了」, 「晚上十点以后不用」. */
export const exception = map(
  either(
    sequence([opener, items, maybe('though')], ([, all]) => all),
    sequence([words('除|除了'), items, apart], ([, all]) => all),
    sequence([clauseStart, items, words('以外|之外'), clauseEnd], ([, all]) => all),
    sequence([maybe(contrast), items, maybe('也|都'), words('除外')], ([, all]) => all),
    sequence([maybe(contrast), items, noNeed, clauseEnd], ([, all]) => all),
    sequence([clauseStart, maybe(contrast), items, rest, clauseEnd], ([, , all]) => all),
  ),
  (except): When => ({ except }),
);
