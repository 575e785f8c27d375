import { SECOND } from '../calendar/days.js';
import type { ClockTime, DayPart } from '../when.js';
import { dayPartPhrase } from './day-parts.js';
import { after, before, glued, notAfter, tight } from './guards.js';
import { notCounting, phraseEnd, unlabelled } from './neighbours.js';
import { between, englishBelow100, englishDigit, figures } from './numbers.js';
import { digits, either, map, maybe, means, optional, sequence, table, words } from './rules.js';

export const amOrPm = either(
  table({ 'am|a.m|a.m.|a m|in the am': 'am', 'pm|p.m|p.m.|p m|in the pm': 'pm' }),
  sequence([glued, table({ 'a|a.': 'am', 'p|p.': 'pm' }), phraseEnd], ([, letter]) => letter),
);

/** 08:30 is on the 24-hour clock; 8:30 may be either. */
function written(hour: string, minute: number): ClockTime {
  const clock = { hour: Number(hour), minute };
  return hour.length === 2 && hour.startsWith('0') ? { ...clock, half: 'exact' } : clock;
}

const hourFigures = map(digits, (text) => (text.length <= 2 ? text : undefined));
const seconds = sequence(
  [tight(':'), figures(2), optional(sequence([tight('.'), digits], ([, fraction]) => fraction))],
  ([, whole, fraction = '0']) =>
    Math.floor(Number(`${whole}.${fraction.slice(0, 3)}`) * SECOND + 0.5),
);
export const colonClock = sequence(
  [hourFigures, either(words(':'), tight(';')), figures(2), optional(seconds)],
  ([hour, , minute, ms]): ClockTime => ({ ...written(hour, minute), ...(ms ? { ms } : {}) }),
);

const hourNumber = either(figures(1, 2), between(1, 24, englishBelow100));
const spokenMinute = either(
  figures(2),
  between(10, 59, englishBelow100),
  sequence([words('oh|o|zero'), maybe('-'), englishDigit], ([, , minute]) => minute),
);
export const hourAlone = either(
  map(hourFigures, (hour) => written(hour, 0)),
  map(between(1, 12, englishBelow100), (hour): ClockTime => ({ hour, minute: 0 })),
);
/** "3.30", "seven thirty", "3 15". */
export const hourAndMinute = either<ClockTime>(
  sequence([hourFigures, tight('.'), figures(2)], ([hour, , minute]) => written(hour, minute)),
  sequence([figures(1, 2), spokenMinute], ([hour, minute]) =>
    hour <= 24 && minute < 60 ? { hour, minute } : undefined,
  ),
  sequence([between(1, 23, englishBelow100), maybe('-'), spokenMinute], ([hour, , minute]) => ({
    hour,
    minute,
  })),
);
/** "930", "1530". */
const runTogether = map(digits, (text) => {
  const clock = written(text.slice(0, -2), Number(text.slice(-2)));
  return text.length >= 3 && text.length <= 4 && isValid(clock) ? clock : undefined;
});
export const unmarked = either(hourAlone, hourAndMinute, runTogether);

const oClock = words("o'clock|oclock|o clock|ish|-ish");
const twelve = means(true, words('12|12:00|twelve'), optional(oClock));
const namedHour = sequence(
  [
    optional(twelve),
    table({
      'noon|midday|mid day|mid-day|high noon|noonish': 12,
      'midnight|mid night|mid-night': 24,
    }),
  ],
  ([, hour]): ClockTime => ({ hour, minute: 0, half: 'exact' }),
);
export const marked = either<ClockTime>(
  colonClock,
  namedHour,
  sequence([colonClock, words('h|hrs|hours|分')], ([clock]) => clock),
  sequence([after('at'), runTogether, words('hrs|hours')], ([, clock]) => ({
    ...clock,
    half: 'exact',
  })),
  sequence([either(unmarked, colonClock), oClock], ([clock]) => clock),
  sequence([either(unmarked, colonClock), optional(oClock), amOrPm], ([clock, , half]) => ({
    ...clock,
    half,
  })),
  sequence([between(13, 23, figures(2)), tight('h'), figures(2)], ([hour, , minute]) => ({
    hour,
    minute,
  })),
);

const pastOrTo = table({ 'past|after': 1, 'to|till|til|before|of': -1 });
const minuteCount = either(figures(1, 2), englishBelow100);
const minutesFromHour = either(
  sequence([maybe('a'), words('quarter'), pastOrTo], ([, , sign]) => 15 * sign),
  table({ 'half past|half-past|half after': 30 }),
  sequence(
    [
      between(1, 59, minuteCount),
      words('minute|minutes|min|mins'),
      table({ past: 1, 'to|till': -1 }),
    ],
    ([count, , sign]) => count * sign,
  ),
  sequence([between(1, 59, minuteCount), words('past')], ([count]) => count),
  // "10 to 3" is a time, but "2 to 3" and "from 10 to 3" are ranges.
  sequence(
    [notAfter('from'), between(5, 25, minuteCount), table({ after: 1, 'to|till|til|before': -1 })],
    ([, count, sign]) => (count % 5 === 0 ? count * sign : undefined),
  ),
);
const endedHour = sequence([hourAlone, notCounting], ([clock]) => clock);
const relativeToHour = either<ClockTime>(
  sequence([minutesFromHour, either(marked, endedHour)], ([minute, clock]) =>
    clock.minute === 0 ? { ...clock, minute } : undefined,
  ),
  sequence([words('half'), between(1, 12, hourNumber), phraseEnd], ([, hour]) => ({
    hour,
    minute: 30,
  })),
);

export const englishClock = either(
  marked,
  relativeToHour,
  sequence([unlabelled, before(englishBelow100), hourAndMinute, phraseEnd], ([, , clock]) => clock),
  sequence([either(marked, relativeToHour), dayPartPhrase], withDayPart),
  sequence([unlabelled, unmarked, dayPartPhrase], ([, ...rest]) => withDayPart(rest)),
);

export function withDayPart([clock, dayPart]: readonly [ClockTime, DayPart]): ClockTime {
  return { ...clock, dayPart };
}

export function isValid({ hour, minute, ms = 0, half }: ClockTime): boolean {
  if (half === 'am' && hour > 12) return false;
  return (hour < 24 || (hour === 24 && minute <= 0)) && Math.abs(minute) < 60 && ms < 60 * SECOND;
}
