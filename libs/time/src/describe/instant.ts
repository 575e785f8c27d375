import type { Language } from '@onduty/i18n';
import { MINUTE, dateOf, parseDate, weekdayOf, type Day } from '../calendar/days.js';
import { zoneAt, type Itinerary } from '../calendar/itinerary.js';
import { wallTime } from '../calendar/zone.js';
import { messages } from '../messages/index.js';

const SECONDS_MATTER_WITHIN = 2 * MINUTE;
const NEAR_DAYS = ['yesterday', 'today', 'tomorrow'] as const;

interface Reader {
  now: number;
  zone: string;
  language: Language;
  /** If they travel, a time is given on the clock of where they will be. */
  itinerary?: Itinerary;
}

/** "tomorrow at 09:00", "on Mon 4 Jan at 09:00", 「明天 09:00」, 「1月4日（周一）09:00」. */
export function describeInstant(instant: number, reader: Reader): string {
  const { now, language, itinerary } = reader;
  const zone = itinerary && instant > now ? zoneAt(itinerary, instant) : reader.zone;
  const words = onClock(instant, { now, zone, language });
  return zone === reader.zone ? words : messages[language].inZone({ time: words, zone });
}

/** "Mon 4 Jan", 「1月4日（周一）」. */
export function describeDay(date: string, language: Language): string {
  const day = parseDate(date);
  const say = messages[language];
  return say.day({
    weekday: say.shortWeekday({ weekday: weekdayOf(day) }),
    date: describeDate(day, language, { withYear: false }),
  });
}

function onClock(instant: number, { now, zone, language }: Reader): string {
  const { day, msOfDay } = wallTime(instant, zone);
  const today = wallTime(now, zone).day;
  const withSeconds = Math.abs(instant - now) < SECONDS_MATTER_WITHIN && msOfDay % MINUTE >= 1000;
  const clock = new Date(msOfDay).toISOString().slice(11, withSeconds ? 19 : 16);

  const say = messages[language];
  const nearDay = NEAR_DAYS[day - today + 1];
  if (nearDay) return say[nearDay]({ clock });

  const date = describeDate(day, language, { withYear: dateOf(day).year !== dateOf(today).year });
  return say.onDate({ weekday: say.shortWeekday({ weekday: weekdayOf(day) }), date, clock });
}

export function describeDate(
  day: Day,
  language: Language,
  { withYear }: { withYear: boolean },
): string {
  const { year, month, dayOfMonth } = dateOf(day);
  const say = messages[language];
  const format = withYear ? say.dateWithYear : say.date;
  return format({ year, month: say.month({ month }), day: dayOfMonth });
}
