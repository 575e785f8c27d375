import { SECOND } from '../calendar/days.js';
import type { ClockTime } from '../when.js';
import { amOrPm, hourAndMinute, marked, withDayPart } from './clocks-english.js';
import { chineseDayPart, shortDayPart } from './day-parts.js';
import { atEnd, before, not, notAfter, notBefore } from './guards.js';
import { between, chineseNumber, figures, zeroPadded } from './numbers.js';
import { either, maybe, means, optional, sequence, table, words } from './rules.js';

const notACount = notBefore(
  '个|次|件|份|位|名|人|楼|号|层|块|元|折|遍|杯|片|粒|起|定|下|些|直|样|共|趟|月',
);
export const nothingCounted = either(atEnd, before(words('提醒|叫我|通知|,|。')));
const chineseQuarters = table({ '一刻|1刻|一刻钟': 15, '两刻|二刻': 30, '三刻|3刻': 45 });
const countedMinutes = either(
  chineseQuarters,
  sequence([either(chineseNumber, zeroPadded), words('分|分钟')], ([minute]) => minute),
);
const chineseMinutes = either(
  table({ '半|半钟': 30, '整|钟|正|钟整': 0 }),
  sequence([maybe('过|零'), countedMinutes], ([, minute]) => minute),
  sequence(
    [maybe('过'), either(figures(1, 2), zeroPadded, between(10, 99, chineseNumber)), notACount],
    ([, minute]) => minute,
  ),
  sequence([words('差'), either(countedMinutes, chineseNumber)], ([, minute]) => -minute),
);
const chineseHour = sequence([between(0, 99, chineseNumber), words('点|时')], ([hour]) => hour);
const chineseSeconds = sequence([chineseNumber, words('秒')], ([count]) => count * SECOND);
const hourOfChinese = either<ClockTime>(
  sequence(
    [chineseHour, optional(chineseMinutes), optional(chineseSeconds)],
    ([hour, minute = 0, ms]) => ({ hour, minute, ...(ms ? { ms } : {}) }),
  ),
  sequence([words('差'), countedMinutes, chineseHour], ([, minute, hour]) => ({
    hour,
    minute: -minute,
  })),
);

/** 「第三点」 and 「两点建议」 are points in an argument. */
const standaloneChinese = sequence(
  [
    notAfter('第|这|那|哪|以下|以上|如下'),
    not(means(true, words('一点|一时'), not(chineseMinutes))),
    hourOfChinese,
    notBefore('建议|意见|要求|原因|理由|看法|想法|内容|区别|体会|水|点|儿'),
  ],
  ([, , clock]) => clock,
);
export const chineseClock = either(
  standaloneChinese,
  table<ClockTime>({ 午夜: { hour: 24, minute: 0, half: 'exact' } }),
  sequence([chineseDayPart, between(1, 12, chineseNumber), nothingCounted], ([dayPart, hour]) => ({
    hour,
    minute: 0,
    dayPart,
  })),
  sequence([hourOfChinese, amOrPm], ([clock, half]) => ({ ...clock, half })),
  sequence(
    [
      chineseDayPart,
      maybe('的|大约|大概|约'),
      either(
        hourOfChinese,
        marked,
        sequence([hourAndMinute, notACount], ([clock]) => clock),
      ),
    ],
    ([dayPart, , clock]) => withDayPart([clock, dayPart]),
  ),
  sequence([shortDayPart, either(standaloneChinese, marked)], ([dayPart, clock]) =>
    withDayPart([clock, dayPart]),
  ),
);
