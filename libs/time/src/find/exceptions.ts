import { hasDate, hasTimeOfDay, without } from '../parts.js';
import type { When } from '../when.js';

const WEEKEND = [6, 7];
const WHOLE_WEEK = [1, 2, 3, 4, 5, ...WEEKEND];

/** What "except" makes of the time after it. A repeat can leave out only whole days of the week. */
export function excepting(when: When): When {
  const { repeat } = when;
  const days = when.weekend ? WEEKEND : when.weekdays;
  // "Sundays" is itself a repeat.
  const isEachWeek = !repeat || (repeat.unit === 'week' && repeat.every === 1 && !repeat.workdays);
  const saysMore = hasDate(without(when, 'weekdays', 'weekend')) || hasTimeOfDay(when);
  return days && isEachWeek && !saysMore && !when.problem
    ? { except: days }
    : { problem: 'unsupported' };
}

/** "Every day except Sunday" is every week, from Monday to Saturday. */
export function withoutExceptedDays({ except, ...when }: When): When {
  if (!except) return when;
  const { repeat } = when;
  const named = when.weekend ? WEEKEND : when.weekdays;
  const isDaily = repeat?.unit === 'day' && repeat.every === 1;
  const isWeekly = repeat?.unit === 'week' && named !== undefined;
  // A make-up workday may fall on any day of the week.
  if (!(isDaily || isWeekly) || repeat.workdays) return { ...when, problem: 'unsupported' };

  const weekdays = (named ?? WHOLE_WEEK).filter((day) => !except.includes(day));
  if (weekdays.length === 0) return { ...when, problem: 'conflict' };
  return { ...without(when, 'weekend'), repeat: { unit: 'week', every: repeat.every }, weekdays };
}
