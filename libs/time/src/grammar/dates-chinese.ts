import { LAST } from '../calendar/days.js';
import type { Duration, When } from '../when.js';
import { chineseDayPart, shortDayPart } from './day-parts.js';
import { NO_TIME } from './durations.js';
import { before, not, notAfter, notBefore } from './guards.js';
import { lunarDays } from './lunar.js';
import { between, chineseDigit, chineseNumber, figures, numbered, zeroPadded } from './numbers.js';
import { inQuarter, inYear, numberedQuarter } from './quarters.js';
import { either, list, map, maybe, means, optional, sequence, table, words } from './rules.js';
import { weekdayRange } from './weekdays-english.js';

const relativeDay = either<When>(
  map(
    table({
      '今天|今日|今儿|今儿个|本日': 0,
      '明天|明日|明儿|明儿个': 1,
      '后天|后日': 2,
      大后天: 3,
      大大后天: 4,
      '昨天|昨日': -1,
      前天: -2,
      大前天: -3,
    }),
    (relativeDay) => ({ relativeDay }),
  ),
  sequence(
    [table({ 今: 0, 明: 1, 昨: -1 }), either(shortDayPart, chineseDayPart)],
    ([relativeDay, dayPart]) => ({ relativeDay, dayPart }),
  ),
  sequence([words('这个'), chineseDayPart], ([, dayPart]) => ({ relativeDay: 0, dayPart })),
  means({ delay: { ...NO_TIME, workdays: 1 } }, words('下个工作日|下一个工作日|下一工作日')),
);

const which = sequence(
  [
    table({ '这|本|这一': 0, '下|下一': 1, 下下: 2, 下下下: 3, '上|上一': -1, 上上: -2 }),
    maybe('个'),
  ],
  ([by]) => by,
);

const weekWord = words('周|星期|礼拜');
/** 「每周一次」, 「下周一起去」 and 「本周日程」 name no day. */
const notAWeekday = either(
  words('一次|两次|二次|三次|一定|一直|一下子|日程|天气|天天'),
  means(true, words('一起'), notBefore('每|,|床')),
  means(true, words('日报'), notBefore('名|到|销|道')),
);
const weekdayDigit = sequence(
  [not(notAWeekday), numbered('一|1 二|2 三|3 四|4 五|5 六|6 日|天|七|7')],
  ([, weekday]) => weekday,
);
const weekday = sequence([weekWord, weekdayDigit], ([, day]) => day);
const and = words('、|,|和|与|跟|及|/');

export const chineseWeekdayRange = sequence(
  [weekday, words('到|至|-|~'), optional(weekWord), weekdayDigit],
  ([first, , , last]) => weekdayRange(first, last),
);
export const chineseWeekdays = either(
  chineseWeekdayRange,
  list(
    weekday,
    either(
      sequence([optional(and), maybe('每'), weekday], ([, , day]) => day),
      // The 八 of 「周一三五八点」 could not be a weekday, but the 三 of 「周一三点」 could.
      sequence(
        [optional(and), weekdayDigit, notBefore('点|时|:|十|月|号|个|早|pm|am')],
        ([, day]) => day,
      ),
      sequence(
        [optional(and), weekdayDigit, before(words('早|十点|十一点|十二点'))],
        ([, day]) => day,
      ),
    ),
  ),
);

const inWeek = either<When>(
  map(chineseWeekdays, (weekdays) => ({ weekdays })),
  sequence([which, chineseWeekdays], ([relativeWeek, weekdays]) => ({ relativeWeek, weekdays })),
  sequence(
    [which, weekWord, not(means(true, words('报|会'), notBefore('名|到|销|道|告|议')))],
    ([relativeWeek]) => ({ relativeWeek }),
  ),
  sequence([optional(which), words('周末')], ([relativeWeek]) =>
    relativeWeek
      ? { relativeWeek, weekend: true }
      : { weekend: true, ...(relativeWeek === 0 && { coming: true }) },
  ),
);

const spelledYear = either(
  sequence([chineseDigit, chineseDigit, chineseDigit, chineseDigit], (spelled) =>
    Number(spelled.join('')),
  ),
  sequence([words('两千零|二千零'), chineseNumber], ([, year]) => 2000 + year),
);
const year = either<When>(
  sequence([between(1970, 2200, either(figures(4), spelledYear)), words('年')], ([year]) => ({
    year,
  })),
  map(
    table({ '今年|本年': 0, '明年|来年|下一年': 1, 后年: 2, 大后年: 3, 去年: -1, 前年: -2 }),
    (by) => ({
      relativeYear: by,
    }),
  ),
);
const shortYear = sequence(
  [
    either(
      figures(2),
      sequence([chineseDigit, chineseDigit], ([ten, one]) => ten * 10 + one),
    ),
    words('年'),
  ],
  ([year]): When => ({ year: 2000 + year }),
);

const monthNumber = either(
  sequence([between(1, 99, chineseNumber), words('月|月份')], ([month]) => month),
  table({ 元月: 1 }),
);
const month = either<When>(
  sequence([optional(either(year, shortYear)), maybe('的'), monthNumber], ([year, of, month]) =>
    of && !year ? undefined : { ...year, month },
  ),
  sequence([which, words('月')], ([relativeMonth]) => ({ relativeMonth })),
  table({ 当月: { relativeMonth: 0 }, 次月: { relativeMonth: 1 } }),
);

const dayNumber = between(0, 99, either(chineseNumber, zeroPadded));
const numberedDay = sequence([dayNumber, words('号|日')], ([day]) => day);
const numberedDays = either(
  list(
    numberedDay,
    sequence([and, numberedDay], ([, day]) => day),
  ),
  sequence([dayNumber, words('、|和'), numberedDay], ([first, , second]) => [first, second]),
);
const nth = either(
  sequence([words('第'), between(1, 5, chineseNumber)], ([, nth]) => nth),
  table({ '最后一|最后1': LAST }),
);

export const nthWorkday = sequence(
  [
    either(
      sequence([words('第'), between(1, 23, chineseNumber)], ([, place]) => place),
      sequence([words('倒数第'), between(1, 23, chineseNumber)], ([, place]) => -place),
      table({ '最后一|最后1|最后的一|最后那|最后那一': LAST, '首|头一': 1 }),
    ),
    words('个工作日'),
  ],
  ([nthWorkday]): When => ({ nthWorkday }),
);

/** What may follow 月. */
export const dayInMonth = either<When>(
  map(numberedDays, (monthDays) => ({ monthDays })),
  sequence([dayNumber, notBefore('点|时|:|个|次|十|天|周')], ([day]) => ({ monthDays: [day] })),
  sequence([nth, maybe('个'), weekday], ([weekOfMonth, , day]) => ({
    weekOfMonth,
    weekdays: [day],
  })),
  sequence([nth, words('天|日')], ([day]) => ({ monthDays: [day] })),
  sequence(
    [maybe('月'), table({ '底|末|尾': LAST, '初|头': 1, 中: 15 }), notBefore('午|旬')],
    ([, day]) => ({
      monthDays: [day],
    }),
  ),
  means(
    { problem: 'vague' },
    either(words('上旬|中旬|下旬'), means(true, nth, maybe('个'), weekWord)),
  ),
  sequence([maybe('月底|月末|月初|底|末|初'), maybe('的'), nthWorkday], ([, , day]) => day),
  sequence([words('倒数第'), between(2, 28, chineseNumber), words('天')], ([, place]) => ({
    monthDays: [LAST],
    offset: { ...NO_TIME, days: 1 - place },
  })),
  lunarDays,
);

const monthOfQuarter = either(
  sequence([words('第'), between(1, 3, chineseNumber), words('个月')], ([, month]) => month),
  table({ '首月|头一个月': 1, '最后一个月|末月': 3 }),
);

/** What may follow 季度. */
export const dayInQuarter = either<When>(
  sequence(
    [maybe('季度|季'), table({ '末|底': 3, 初: 1 }), maybe('的'), dayInMonth],
    ([, month, , day]) => ({
      ...day,
      monthOfQuarter: month,
    }),
  ),
  sequence([maybe('季度|季'), notBefore('中'), dayInMonth], ([, , day]) => day),
  sequence([monthOfQuarter, maybe('的'), dayInMonth], ([month, , day]) => ({
    ...day,
    monthOfQuarter: month,
  })),
);
const relativeQuarter = sequence([which, words('季度|季')], ([by]): When => ({
  relativeQuarter: by,
}));
const quarter = either<When>(
  relativeQuarter,
  sequence([maybe('第'), between(1, 4, chineseNumber), words('季度')], ([, number]) =>
    numberedQuarter(number),
  ),
  means({ relativeQuarter: 0 }, words('季度|季'), before(words('末|底|最后'))),
);

/** 「3号楼」 and 「中山路5号」 are places. */
const dayAlone = sequence(
  [
    notAfter('第|路|街|道|巷|弄'),
    numberedDays,
    notBefore(`
      楼|线|门|房|床|桌|位|馆|厅|院|口|机|车|窗|柜|仓|厂|店|站|台|球|键|字|文件|会议室|教室|航站楼|
      选手|电池|出口|病房|包厢|包间|游`),
  ],
  ([, monthDays]): When => ({ monthDays }),
);

const edgeOfYear = table<When>({
  '底|末|年底|年末|最后一天': { month: 12, monthDays: [31] },
  '初|年初|第一天': { month: 1, monthDays: [1] },
});

/** 「明年的今天」. */
const todayIn = table<Duration>({
  '下周|下星期|下个星期': { ...NO_TIME, days: 7 },
  '下月|下个月': { ...NO_TIME, months: 1 },
  明年: { ...NO_TIME, months: 12 },
  后年: { ...NO_TIME, months: 24 },
});

export const chineseDate = either<When>(
  relativeDay,
  inWeek,
  year,
  month,
  dayAlone,
  relativeQuarter,
  sequence([quarter, maybe('的'), dayInQuarter], ([quarter, , day]) => inQuarter(day, quarter)),
  sequence([which, weekWord, maybe('的'), nthWorkday], ([relativeWeek, , , day]) => ({
    ...day,
    relativeWeek,
  })),
  sequence(
    [optional(year), maybe('年底|年末|年初|底|初'), maybe('的'), nthWorkday],
    ([year, edge, , day]) => ((year ?? edge) ? inYear(day, year ?? {}) : undefined),
  ),
  sequence([todayIn, maybe('的'), words('今天|今日')], ([length]) => ({ delay: length })),
  sequence([month, maybe('的'), dayInMonth], ([month, , day]) => ({ ...month, ...day })),
  sequence([before(words('月底|月末|月初|月中')), dayInMonth], ([, day]) => day),
  sequence([year, maybe('的'), edgeOfYear], ([year, , day]) => ({ ...year, ...day })),
  sequence([before(words('年')), edgeOfYear], ([, day]) => day),
);
