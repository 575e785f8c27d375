import { DAY, MINUTE, dateOf, formatClock } from '../calendar/days.js';
import { wallTime } from '../calendar/zone.js';
import type { CalendarRecurrence, Recurrence } from '../recurrence.js';
import type { Resolution } from '../when.js';

const YEAR = 365 * DAY;

/** Several dates with the same times of day, as a yearly repeat that ends with the last of them. */
export function onSeveralDates(each: Resolution[], zone: string): Resolution | undefined {
  if (each.length < 2) return undefined;
  const instants = each.flatMap((one) => (one.kind === 'at' && !one.recurrence ? one.dueAt : []));
  if (instants.length < each.length) return undefined;

  const [first, last] = [Math.min(...instants), Math.max(...instants)];
  if (first === last) return { kind: 'at', dueAt: first };
  const distinct = [...new Set(instants)].sort((a, b) => a - b).map((at) => wallTime(at, zone));
  const days = [...new Set(distinct.map(({ day }) => day))];
  const times = [...new Set(distinct.map(({ msOfDay }) => msOfDay))];
  const fits =
    days.length * times.length === distinct.length && times.every((time) => time % MINUTE === 0);
  if (!fits || days.length === 1 || last - first >= YEAR) return undefined;

  const recurrence: Recurrence = {
    kind: 'calendar',
    zone,
    unit: 'year',
    every: 1,
    dates: days.map(dateOf).map(({ month, dayOfMonth }) => ({ month, day: dayOfMonth })),
    times: times.map(formatClock),
    start: new Date(first).toISOString(),
    until: new Date(last).toISOString(),
  };
  return { kind: 'at', dueAt: first, recurrence };
}

/** Whether each of its dates comes only once. */
export function isListOfDates({ dates, start, until }: CalendarRecurrence): boolean {
  return dates !== undefined && until !== undefined && Date.parse(until) - Date.parse(start) < YEAR;
}
