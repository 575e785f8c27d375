import { z } from 'zod';
import { nextRepeatSlot } from '../calendar/occurrence.js';
import { nextWorkdaySlot, type Slot } from '../calendar/slots.js';
import { PLAIN_WEEK, type WorkCalendar } from '../calendar/work-calendar.js';
import { Recurrence } from '../recurrence.js';
import { nextCronOccurrence } from './cron-occurrence.js';
import { readCron } from './cron.js';

/** Stored in the log, so a field may be added but never changed. */
export const Schedule = z.discriminatedUnion('kind', [
  ...Recurrence.options,
  z.object({
    kind: z.literal('cron'),
    /** Checked with `problemWithCron` when it is typed, so that no later parser can refuse a log. */
    expression: z.string(),
    zone: z.string(),
    /** The work calendar decides the days. */
    workdays: z.boolean().optional(),
  }),
]);
export type Schedule = z.infer<typeof Schedule>;
export type CronSchedule = Extract<Schedule, { kind: 'cron' }>;

/** The first slot strictly after `after`, to run or to skip, or undefined if none is left. */
export function nextSlot(
  schedule: Schedule,
  after: number,
  calendar: WorkCalendar = PLAIN_WEEK,
): Slot | undefined {
  if (schedule.kind !== 'cron') return nextRepeatSlot(schedule, after, calendar);
  const cron = readCron(schedule.expression);
  if (typeof cron === 'string') return undefined;

  const { zone } = schedule;
  const next = (from: number, weekdays = cron.weekdays) =>
    nextCronOccurrence({ ...cron, weekdays }, zone, from);
  if (schedule.workdays) {
    return nextWorkdaySlot({ zone, weekdays: cron.weekdays, next }, after, calendar);
  }
  const at = next(after);
  return at === undefined ? undefined : { at };
}
