import type { Language } from '@onduty/i18n';
import { DAY, SECOND, formatClock, parseClock, parseDate } from '../calendar/days.js';
import { wallTime } from '../calendar/zone.js';
import { messages } from '../messages/index.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import { isListOfDates } from '../resolve/several-dates.js';
import { describeDays, skipsDaysOff } from './days.js';
import { describeInterval } from './duration.js';
import { describeDate } from './instant.js';
import { listOf } from './list.js';

/** This many times of day, evenly spaced, are given as a step and its ends. */
const MANY_TIMES = 4;

/**
 * "every weekday at 09:00", 「每周一、三、五 08:00」. Given the reader's `zone`, it names the repeat's
 * own zone where that differs, and gives the date on which an interval ends.
 */
export function describeRecurrence(
  recurrence: Recurrence,
  language: Language,
  zone?: string,
): string {
  const repeat =
    recurrence.kind === 'interval'
      ? describeInterval(recurrence.everyMs, language)
      : describeCalendar(recurrence, language, zone);
  const ownZone = recurrence.kind === 'calendar' ? recurrence.zone : zone;
  if (recurrence.until === undefined || ownZone === undefined) return repeat;
  if (recurrence.kind === 'calendar' && isListOfDates(recurrence)) return repeat;

  const end = describeEnd(recurrence, Date.parse(recurrence.until), ownZone, language);
  return messages[language].until({ repeat, end });
}

function describeEnd(recurrence: Recurrence, until: number, zone: string, language: Language) {
  const { day, msOfDay } = wallTime(until, zone);
  const dateOf = (one: number) => describeDate(one, language, { withYear: true });
  if (recurrence.kind === 'interval') {
    return msOfDay < DAY - SECOND ? `${dateOf(day)} ${formatClock(msOfDay)}` : dateOf(day);
  }
  const fallsThatDay = recurrence.times.some((time) => parseClock(time) <= msOfDay);
  return dateOf(fallsThatDay ? day : day - 1);
}

function describeCalendar(recurrence: CalendarRecurrence, language: Language, zone?: string) {
  const isReaders =
    zone === undefined || zone === recurrence.zone || recurrence.trips !== undefined;
  const foreignZone = isReaders ? '' : ` ${recurrence.zone}`;
  const times = describeTimes(recurrence.times, language) + foreignZone;
  const gaps = (recurrence.except ?? []).map((gap) => describeGap(gap, language));

  const say = messages[language];
  let repeat = `${describeDays(recurrence, language)} ${times}`;
  if (skipsDaysOff(recurrence)) repeat = say.workdaysOnly({ repeat });
  return gaps.length > 0 ? say.except({ repeat, dates: listOf(gaps, language) }) : repeat;
}

function describeTimes(clocks: string[], language: Language): string {
  const say = messages[language];
  const times = [...new Set(clocks)].sort();
  const steps = times
    .slice(1)
    .map((time, index) => parseClock(time) - parseClock(times[index] ?? time));
  const step = Math.min(...steps);
  // A break, such as the lunch hour, starts another run.
  const starts = times.filter((_, index) => steps[index - 1] !== step);
  const ends = times.filter((_, index) => steps[index] !== step);
  if (times.length < MANY_TIMES * starts.length) {
    return say.atTimes({ times: listOf(times, language) });
  }
  const ranges = starts.map((from, index) => say.timeRange({ from, to: ends[index] ?? from }));
  return say.throughRanges({
    ranges: listOf(ranges, language),
    interval: describeInterval(step, language),
  });
}

function describeGap({ from, to }: { from: string; to: string }, language: Language): string {
  const dateOf = (date: string) => describeDate(parseDate(date), language, { withYear: false });
  if (from === to) return dateOf(from);
  return messages[language].dateRange({ from: dateOf(from), to: dateOf(to) });
}
