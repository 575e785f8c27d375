import { MINUTE, dateOf, weekdayOf, type Day } from '../calendar/days.js';
import { wallTime } from '../calendar/zone.js';
import { chineseWeekday, englishMonth, englishWeekday, type Language } from './names.js';

const SECONDS_MATTER_WITHIN = 2 * MINUTE;
const NEAR_DAYS = {
  en: ['yesterday', 'today', 'tomorrow'],
  zh: ['昨天', '今天', '明天'],
};

/** "tomorrow at 09:00", "on Mon 4 Jan at 09:00", 「明天 09:00」, 「1月4日（周一）09:00」. */
export function describeInstant(
  instant: number,
  { now, zone, language }: { now: number; zone: string; language: Language },
): string {
  const { day, msOfDay } = wallTime(instant, zone);
  const today = wallTime(now, zone).day;
  const withSeconds = Math.abs(instant - now) < SECONDS_MATTER_WITHIN && msOfDay % MINUTE >= 1000;
  const clock = new Date(msOfDay).toISOString().slice(11, withSeconds ? 19 : 16);

  const nearDay = NEAR_DAYS[language][day - today + 1];
  if (nearDay) return language === 'zh' ? `${nearDay} ${clock}` : `${nearDay} at ${clock}`;

  const date = describeDate(day, language, { withYear: dateOf(day).year !== dateOf(today).year });
  const weekday = weekdayOf(day);
  return language === 'zh'
    ? `${date}（周${chineseWeekday(weekday)}）${clock}`
    : `on ${englishWeekday(weekday).slice(0, 3)} ${date} at ${clock}`;
}

export function describeDate(
  day: Day,
  language: Language,
  { withYear }: { withYear: boolean },
): string {
  const { year, month, dayOfMonth } = dateOf(day);
  return language === 'zh'
    ? `${withYear ? `${year}年` : ''}${month}月${dayOfMonth}日`
    : `${dayOfMonth} ${englishMonth(month)}${withYear ? ` ${year}` : ''}`;
}
