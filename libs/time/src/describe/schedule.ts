import type { Language } from '@onduty/i18n';
import { MONDAY_TO_FRIDAY, formatClock } from '../calendar/days.js';
import { messages } from '../messages/index.js';
import type { CalendarRecurrence } from '../recurrence.js';
import { readCron } from '../schedule/cron.js';
import type { CronSchedule, Schedule } from '../schedule/schedule.js';
import { describeRecurrence } from './recurrence.js';

const MAX_LISTED = 6;

/** "every workday at 09:00". A cron expression that has no short wording is quoted. */
export function describeSchedule(
  schedule: Schedule,
  { now, zone, language }: { now: number; zone: string; language: Language },
): string {
  if (schedule.kind !== 'cron') return describeRecurrence(schedule, language, zone);
  const repeat = asRepeat(schedule, now);
  if (repeat) return describeRecurrence(repeat, language, zone);

  const foreignZone = zone === schedule.zone ? '' : ` ${schedule.zone}`;
  const say = messages[language];
  const cron = say.onCron({ expression: schedule.expression }) + foreignZone;
  return schedule.workdays ? say.workdaysOnly({ repeat: cron }) : cron;
}

function asRepeat(schedule: CronSchedule, now: number): CalendarRecurrence | undefined {
  const cron = readCron(schedule.expression);
  if (typeof cron === 'string') return undefined;
  const { minutes, seconds, months, monthDays, weekdays, nthWeekdays } = cron;
  if (minutes.length > MAX_LISTED || seconds.some((second) => second > 0)) return undefined;
  if (months.length < 12 || nthWeekdays.length > 0) return undefined;

  const { zone, workdays } = schedule;
  const start = new Date(now).toISOString();
  const times = minutes.map(formatClock);
  const repeat = { kind: 'calendar', zone, every: 1, times, start, workdays } as const;
  if (monthDays.length > 0) {
    // Cron passes over a month that has no 31st, where a repeat would take its last day.
    const isPlain = monthDays.length <= MAX_LISTED && monthDays.every((day) => day <= 28);
    return isPlain && weekdays.length === 0 ? { ...repeat, unit: 'month', monthDays } : undefined;
  }
  if (workdays && MONDAY_TO_FRIDAY.every((weekday) => weekdays.includes(weekday))) {
    return { ...repeat, unit: 'week', weekdays: MONDAY_TO_FRIDAY };
  }
  const isDaily = new Set(weekdays).size === 7;
  return isDaily ? { ...repeat, unit: 'day' } : { ...repeat, unit: 'week', weekdays };
}

/** The `name` of a skipped slot or of a day's status, in the reader's language. */
export function describeHoliday(name: string, language: Language): string {
  const holidays = new Map(Object.entries(messages[language].holidays));
  return holidays.get(name)?.() ?? name;
}

export function describeMissingCalendar(year: number, language: Language): string {
  return messages[language].missingCalendar({ year });
}
