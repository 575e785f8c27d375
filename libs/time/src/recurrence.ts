import { z } from 'zod';

const clockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/);

/** Days that somebody spends in another zone. With no `from` it has begun, and with no `to` it is open. */
export const Trip = z.object({
  zone: z.string(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
});
export type Trip = z.infer<typeof Trip>;

/** Single occurrences, as in iCalendar's EXDATE and RDATE. One that was moved is in both. */
const exceptions = {
  /** Both ends are included. */
  skipped: z.array(z.object({ from: z.iso.datetime(), to: z.iso.datetime() })).optional(),
  added: z.array(z.iso.datetime()).optional(),
};

/** Stored in the log, so a field may be added but never changed. */
export const Recurrence = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('interval'),
    /** Elapsed time, whatever the clocks do. */
    everyMs: z.int().min(1000),
    start: z.iso.datetime(),
    until: z.iso.datetime().optional(),
    ...exceptions,
  }),
  z.object({
    kind: z.literal('calendar'),
    zone: z.string(),
    /** The person named `zone`, so it stays on that clock wherever they are. */
    pinned: z.boolean().optional(),
    /** On these days it keeps to another clock. */
    trips: z.array(Trip).optional(),
    unit: z.enum(['day', 'week', 'month', 'year']),
    every: z.int().positive(),
    times: z.array(clockTime).min(1),
    /** Monday is 1. */
    weekdays: z.array(z.int().min(1).max(7)).optional(),
    /** -1 is the last day of the month. */
    monthDays: z.array(z.int().min(-1).max(31)).optional(),
    /** Which of the month's `weekdays`: 1 is the first, -1 the last. */
    weekOfMonth: z.int().min(-1).max(4).optional(),
    /** For a yearly repeat. January is 1. */
    months: z.array(z.int().min(1).max(12)).optional(),
    /** The person said 工作日 or "working day": the work calendar corrects `weekdays`. */
    workdays: z.boolean().optional(),
    /** The days are this one of the week's or the month's workdays: 1 is the first, -1 the last. */
    nthWorkday: z.int().min(-31).max(31).optional(),
    /** For a yearly repeat on several dates, in place of `months` and `monthDays`. */
    dates: z
      .array(z.object({ month: z.int().min(1).max(12), day: z.int().min(-1).max(31) }))
      .optional(),
    /** `months` and `monthDays` are those of the Chinese calendar. */
    lunar: z.boolean().optional(),
    /** For a yearly repeat on a solar term, such as 清明. 小寒 is 1. */
    solarTerm: z.int().min(1).max(24).optional(),
    /** It falls this long after each of its days, or before them where negative. */
    offset: z.object({ months: z.int(), days: z.int(), workdays: z.int() }).optional(),
    /** Dates that are left out, both ends included. */
    except: z.array(z.object({ from: z.iso.date(), to: z.iso.date() })).optional(),
    /** Nothing falls before it. `every` counts from its date, which also fills in missing days. */
    start: z.iso.datetime(),
    until: z.iso.datetime().optional(),
    ...exceptions,
  }),
]);
export type Recurrence = z.infer<typeof Recurrence>;
export type CalendarRecurrence = Extract<Recurrence, { kind: 'calendar' }>;
