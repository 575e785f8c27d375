import { WEEKEND, WHOLE_WEEK, formatDate } from '../calendar/days.js';
import { nextOccurrence, occurrencesFrom } from '../calendar/occurrence.js';
import { instantAt, wallTime } from '../calendar/zone.js';
import { hasDate, hasTimeOfDay, isElapsed, without } from '../parts.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import type { TimeContext, Problem, When } from '../when.js';
import { daysOf, type Days } from './dates.js';
import { addDuration, resolveOnce } from './once.js';

const MAX_COUNT = 1000;
const MONTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** Gives a repeat the end that was said. A length is counted from `begun`. */
export function ended(
  recurrence: Recurrence,
  when: When,
  begun: number,
  context: TimeContext,
): Recurrence | Problem {
  const until = lastInstant(recurrence, when, begun, context);
  if (until === undefined) return recurrence;
  return typeof until === 'string'
    ? until
    : { ...recurrence, until: new Date(until).toISOString() };
}

function lastInstant(
  recurrence: Recurrence,
  when: When,
  begun: number,
  context: TimeContext,
): number | Problem | undefined {
  const { now, calendar } = context;
  const { lasting, until, count } = when;
  if (count !== undefined) {
    const first = nextOccurrence(recurrence, now, calendar);
    if (count < 1 || count > MAX_COUNT || first === undefined) return 'invalid';
    return occurrencesFrom(first, recurrence, count, calendar).at(-1);
  }
  if (!lasting) return until && endOf(until, begun, context);

  // "Every workday for 5 days" counts the days on which it falls.
  const skipsDays = recurrence.kind === 'calendar' && recurrence.weekdays && lasting.days < 7;
  return skipsDays && lasting.days > 0
    ? lastInstant(recurrence, { count: lasting.days * recurrence.times.length }, begun, context)
    : addDuration(begun, lasting, context);
}

/** "Until Friday" takes in the whole of Friday. */
function endOf(
  ending: When,
  start: number,
  { now, zone, calendar }: TimeContext,
): number | Problem {
  if (ending.clocks ?? isElapsed(ending)) {
    const end = resolveOnce(ending, { now: hasDate(ending) ? now : start, zone, calendar });
    if (end.kind === 'unclear') return end.why;
    return end.kind === 'at' ? end.dueAt : end.at;
  }
  if (!hasDate(ending)) return 'vague';
  // In "from 28 January to the 3rd", the end is the first such day after the start.
  const isOpen = !hasDate(without(ending, 'weekdays', 'monthDays', 'month'));
  const days = daysOf(ending, wallTime(isOpen ? start : now, zone).day, calendar);
  return typeof days === 'string' ? days : instantAt(days.last + 1, 0, zone) - 1;
}

/** Takes days out of a repeat. Holidays go last, since they change what "weekend" leaves. */
export function excepting(
  recurrence: CalendarRecurrence,
  exceptions: When[],
  context: TimeContext,
): CalendarRecurrence | Problem {
  let left: CalendarRecurrence | Problem = recurrence;
  for (const exception of exceptions.filter(({ holidays }) => !holidays)) {
    if (typeof left === 'string') return left;
    left = leavingOut(left, exception, context);
  }
  const skipsHolidays = exceptions.some(({ holidays }) => holidays);
  return typeof left === 'string' || !skipsHolidays ? left : withoutHolidays(left, context);
}

function leavingOut(recurrence: CalendarRecurrence, exception: When, context: TimeContext) {
  const { problem, hours, coming, month, weekend, weekdays, weekOfMonth, nthWorkday } = exception;
  if (problem) return problem;
  // "The first Monday of the month" is one in every month.
  if (hours ?? weekOfMonth ?? nthWorkday ?? hasTimeOfDay(exception)) return 'unsupported';

  const isOnly = (...parts: (keyof When)[]) => !coming && !hasDate(without(exception, ...parts));
  const days = weekend ? WEEKEND : weekdays;
  if (days && isOnly('weekdays', 'weekend')) return withoutWeekdays(recurrence, days);
  const isMonthly = recurrence.unit === 'month' || (recurrence.months?.length ?? 0) > 1;
  if (month !== undefined && isOnly('month') && isMonthly) {
    if (recurrence.every > 1 || recurrence.lunar) return 'unsupported';
    const months = (recurrence.months ?? MONTHS).filter((one) => one !== month);
    return { ...recurrence, unit: 'year' as const, months };
  }

  const gaps = gapsOf(exception, context);
  if (typeof gaps === 'string') return gaps;
  const dates = gaps.map(({ first, last }) => ({ from: formatDate(first), to: formatDate(last) }));
  return { ...recurrence, except: [...(recurrence.except ?? []), ...dates] };
}

function withoutWeekdays(recurrence: CalendarRecurrence, days: number[]) {
  const { unit, every, workdays, nthWorkday, offset } = recurrence;
  if (unit === 'month' || unit === 'year' || (nthWorkday ?? offset)) return 'unsupported';
  // A make-up workday may fall on a weekend, and is kept unless that is left out too.
  const isEachWorkday = workdays && recurrence.weekdays?.length === 5;
  const named = isEachWorkday ? WHOLE_WEEK : (recurrence.weekdays ?? WHOLE_WEEK);
  const weekdays = named.filter((day) => !days.includes(day));
  if (weekdays.length === 0) return 'conflict';
  return { ...recurrence, unit: every === 1 ? 'week' : unit, weekdays };
}

/** The calendar knows days off, and does not tell a holiday from a weekend. */
function withoutHolidays(recurrence: CalendarRecurrence, { calendar }: TimeContext) {
  const knowsHolidays = calendar && (calendar.country ?? calendar.off.length > 0);
  const { weekdays, workdays, offset } = recurrence;
  const keepsToWeekdays = workdays ?? weekdays?.every((day) => !WEEKEND.includes(day));
  if (!knowsHolidays || !keepsToWeekdays || offset) return 'unsupported';
  return { ...recurrence, workdays: true };
}

function gapsOf(exception: When, { now, zone, calendar }: TimeContext): Days[] | Problem {
  const today = wallTime(now, zone).day;
  const { from, until, weekdays, monthDays } = exception;
  if (from && until) {
    const start = daysOf(from, today, calendar);
    if (typeof start === 'string') return start;
    const isOpen = !hasDate(without(until, 'weekdays', 'monthDays', 'month'));
    const end = daysOf(until, isOpen ? start.first : today, calendar);
    return typeof end === 'string' ? end : [{ first: start.first, last: end.last }];
  }

  const singles = monthDays?.map((day) => ({ ...exception, monthDays: [day] })) ??
    weekdays?.map((day) => ({ ...exception, weekdays: [day] })) ?? [exception];
  const gaps = singles.map((single) => daysOf(single, today, calendar));
  return (
    gaps.find((gap) => typeof gap === 'string') ?? gaps.filter((gap) => typeof gap !== 'string')
  );
}
