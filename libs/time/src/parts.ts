import { DAY, WEEK } from './calendar/days.js';
import type { Repeat, When } from './when.js';

export const DATE_PARTS = [
  'year',
  'month',
  'monthDays',
  'weekdays',
  'weekOfMonth',
  'weekend',
  'nthWorkday',
  'solarTerm',
  'relativeDay',
  'relativeWeek',
  'relativeMonth',
  'relativeQuarter',
  'monthOfQuarter',
  'relativeYear',
  'weekdaysAhead',
] as const;

export function isRepeat(when: When): boolean {
  return when.repeat !== undefined;
}

export function hasDate(when: When): boolean {
  return when.delay?.ms === 0 || DATE_PARTS.some((part) => when[part] !== undefined);
}

export function hasTimeOfDay(when: When): boolean {
  return (when.clocks ?? when.dayPart ?? when.sameTime) !== undefined;
}

/** A delay in hours, minutes or seconds, which fixes the date and the clock at once. */
export function isElapsed(when: When): boolean {
  return when.delay !== undefined && when.delay.ms !== 0;
}

/** Narrower than a week: nothing more need be said about the date. */
export function namesDay(when: When): boolean {
  const { relativeDay, monthDays, weekdays, nthWorkday, solarTerm, delay } = when;
  return (relativeDay ?? monthDays ?? weekdays ?? nthWorkday ?? solarTerm ?? delay) !== undefined;
}

/** "10 minutes before" needs the hour of some event, and "the day before" its date. */
export function lacksEvent(when: When): boolean {
  if (!when.offset) return false;
  return when.offset.ms === 0 ? !hasDate(when) : !when.clocks;
}

/** "The last Friday", "the last workday", "the end". */
export function isFromEnd({ monthDays, weekOfMonth, nthWorkday }: When): boolean {
  return (nthWorkday ?? weekOfMonth ?? monthDays?.[0] ?? 0) < 0;
}

export function without(when: When, ...parts: (keyof When)[]): When {
  const kept = Object.entries(when).filter(([part]) => !parts.includes(part as keyof When));
  return Object.fromEntries(kept);
}

export function only(when: When, ...parts: (keyof When)[]): When {
  return Object.fromEntries(parts.flatMap((part) => (part in when ? [[part, when[part]]] : [])));
}

/** Whether the two cannot be halves of one expression. */
export function clash(a: When, b: When): boolean {
  const fixesMore = (when: When) =>
    when.clocks !== undefined || (hasDate(when) && when.relativeDay !== 0);
  if ((isElapsed(a) && fixesMore(b)) || (isElapsed(b) && fixesMore(a))) return true;

  if (a.repeat && b.repeat && !sharedRepeat(a, b)) return true;

  return (
    Object.keys(without(a, 'problem', 'doubt', 'repeat', 'onDays', 'except')) as (keyof When)[]
  ).some((part) => part in b && !isSame(a[part], b[part]));
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function combine(a: When, b: When): When {
  const both = { ...b, ...a };
  if (a.except && b.except) both.except = [...a.except, ...b.except];
  if (a.repeat && b.repeat) {
    const repeat = sharedRepeat(a, b);
    if (!repeat) return { problem: 'unsupported', ...both };
    Object.assign(both, repeat);
  }
  return clash(a, b) ? { problem: 'conflict', ...both } : both;
}

/** "Every hour on weekdays" is one repeat that keeps to the days of another. */
function sharedRepeat(a: When, b: When): Pick<When, 'repeat' | 'onDays'> | undefined {
  const [inner, outer] = a.repeat?.unit === 'ms' ? [a, b] : [b, a];
  if (inner.repeat?.unit !== 'ms' || outer.repeat?.unit === 'ms') {
    const repeat = sameRepeat(a, b);
    return repeat && { repeat };
  }
  const onDays = inner.onDays
    ? sameRepeat({ ...inner, repeat: inner.onDays }, outer)
    : outer.repeat;
  return onDays && onDays.unit !== 'ms' ? { repeat: inner.repeat, onDays } : undefined;
}

/** "Daily on weekdays" and "every other week on Mondays" are one repeat each, said twice. */
function sameRepeat(a: When, b: When): Repeat | undefined {
  if (isSame(a.repeat, b.repeat)) return a.repeat;
  const [named, other] = a.weekdays ? [a, b] : [b, a];
  if (!named.weekdays || named.repeat?.unit !== 'week' || named.repeat.every !== 1)
    return undefined;
  if (other.repeat?.unit === 'week') return other.repeat.every > 1 ? other.repeat : named.repeat;
  return other.repeat?.unit === 'day' && other.repeat.every === 1 ? named.repeat : undefined;
}

/** "Next week", then "Tuesday": the answer fills in what was missing and replaces what it repeats. */
export function mergeWhen(earlier: When, answer: When): When {
  if (earlier.aside || isElapsed(earlier)) return answer;
  if (isElapsed(answer) && !earlier.repeat) return answer;
  // What made it unclear may lie in any part, such as a lunar month or an unknown zone.
  if (earlier.problem === 'unsupported') return answer;

  let kept = without(earlier, 'loose', 'offset', 'perhaps', 'also');
  if (settlesDoubt(earlier, answer)) kept = without(kept, 'problem', 'doubt');
  if (!kept.repeat) kept = without(kept, 'from', 'until', 'count');
  if (answer.clocks) kept = without(kept, 'hours');
  if (hasDate(answer) && !narrowsDate(kept, answer))
    kept = without(kept, 'delay', 'lunar', ...DATE_PARTS);
  if (answer.dayPart || answer.clocks?.some((clock) => clock.half ?? clock.dayPart)) {
    kept = without(kept, 'dayPart');
  }
  // "Every hour from 9 to 5", then "every day".
  const repeat = kept.repeat?.unit === 'ms' && kept.hours && sharedRepeat(kept, answer);
  return { ...kept, ...answer, ...repeat };
}

/** "3pm" does not choose between "tomorrow or Friday". */
function settlesDoubt({ doubt }: When, answer: When): boolean {
  if (!doubt || answer.repeat) return true;
  return doubt === 'day' ? hasDate(answer) : hasTimeOfDay(answer);
}

function narrowsDate(earlier: When, answer: When): boolean {
  if ((answer.delay ?? answer.relativeDay) !== undefined) return false;
  if ((answer.relativeWeek ?? answer.relativeMonth) !== undefined) return !namesDay(earlier);
  if (answer.month !== undefined) return earlier.relativeMonth === undefined && !namesDay(earlier);
  // "Feb 30", then "the 28th", stays in February.
  return !namesDay(earlier) || (earlier.monthDays !== undefined && answer.monthDays !== undefined);
}

/**
 * The length of "an hour", "in 10 minutes" or "every 10 minutes"; negative for "an hour earlier".
 * Undefined where there is a date or a clock time, and for months, which have no one length.
 */
export function durationOf(when: When): number | undefined {
  const { repeat, problem } = when;
  if (problem ?? (hasTimeOfDay(when) || hasDate(without(when, 'delay')))) return undefined;
  if (repeat) {
    const unit = { ms: 1, day: DAY, week: WEEK, month: undefined, year: undefined }[repeat.unit];
    return unit === undefined ? undefined : unit * repeat.every;
  }
  const duration = when.delay ?? when.offset;
  if (!duration || duration.months !== 0 || duration.workdays !== 0) return undefined;
  return duration.days * DAY + duration.ms;
}
