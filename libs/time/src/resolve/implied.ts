import { MONDAY_TO_FRIDAY } from '../calendar/days.js';
import { DATE_PARTS, hasDate, hasTimeOfDay, only, without } from '../parts.js';
import type { When } from '../when.js';

/** Beside a date, 「三天前」 is counted from that date and not from now. */
export function withImpliedOffset(when: When): When {
  const { delay, offset, monthDays, solarTerm, weekdays } = when;
  if (!delay || offset || delay.ms !== 0) return when;
  const isBack = Math.min(delay.months, delay.days, delay.workdays) < 0;
  const namesDate = (monthDays ?? solarTerm) !== undefined && delay.months === 0;
  const countsFromIt = namesDate || (isBack && (monthDays ?? weekdays) !== undefined);
  return countsFromIt ? { ...without(when, 'delay'), offset: delay } : when;
}

const TWO_WEEKS = 14;

/** "At 8 for 3 days" and "at 8 from the 10th to the 12th" repeat without saying so. */
export function withImpliedRepeat(when: When): When {
  const { repeat, lasting, from, until, weekdays, monthDays, month } = when;
  if (repeat) return when;
  const every = (unit: 'day' | 'week' | 'month'): When => ({ ...when, repeat: { unit, every: 1 } });

  if (lasting?.ms !== 0) {
    const spansDays = from && until && hasDate(from) && hasDate(until) && !hasTimeOfDay(from);
    return spansDays && (hasTimeOfDay(when) || hasTimeOfDay(until)) ? every('day') : when;
  }
  if (lasting.months > 1 && monthDays && month === undefined) return every('month');
  if (weekdays && (lasting.months > 0 || lasting.days >= TWO_WEEKS)) return every('week');

  // A date beside the length is its first day.
  const dateParts = [...DATE_PARTS, 'delay', 'lunar'] as const;
  const start = from ?? (hasDate(when) ? only(when, ...dateParts) : undefined);
  const days: When =
    lasting.workdays > 0
      ? { repeat: { unit: 'week', every: 1, workdays: true }, weekdays: MONDAY_TO_FRIDAY }
      : { repeat: { unit: 'day', every: 1 } };
  return { ...without(when, ...dateParts), from: start, ...days };
}
