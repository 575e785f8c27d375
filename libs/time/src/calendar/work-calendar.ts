import { z } from 'zod';
import { chineseArrangements } from './china.js';
import { addMonths, formatDate, MONDAY_TO_FRIDAY, parseDate, weekdayOf, type Day } from './days.js';

/** Stored in the log, so a field may be added but never changed. */
export const WorkCalendar = z.object({
  /** Whose public holidays and make-up working days apply. */
  country: z.literal('CN').optional(),
  /** The user's own days, which overrule the country's. */
  off: z.array(z.iso.date()),
  on: z.array(z.iso.date()),
});
export type WorkCalendar = z.infer<typeof WorkCalendar>;

export const PLAIN_WEEK: WorkCalendar = { off: [], on: [] };

export interface DayStatus {
  working: boolean;
  /** The holiday that it is, or makes up for, in English. `describeHoliday` translates it. */
  name?: string;
  /** False where the country's year has no data, so that Monday to Friday stood in. */
  known: boolean;
}

export function dayStatus(calendar: WorkCalendar, isoDate: string): DayStatus {
  if (calendar.on.includes(isoDate)) return { working: true, known: true };
  if (calendar.off.includes(isoDate)) return { working: false, known: true };
  const isWeekday = MONDAY_TO_FRIDAY.includes(weekdayOf(parseDate(isoDate)));
  if (!calendar.country) return { working: isWeekday, known: true };

  const { holidays, workdays } = chineseArrangements();
  const [holiday, makeUp] = [holidays[isoDate], workdays[isoDate]];
  if (holiday) return { working: false, name: holiday, known: true };
  if (makeUp) return { working: true, name: makeUp, known: true };
  return { working: isWeekday, known: hasYear(calendar, Number(isoDate.slice(0, 4))) };
}

/** A year is published all at once, and always has a National Day, whoever supplies it. */
function hasYear({ off, on }: WorkCalendar, year: number): boolean {
  const nationalDay = `${year}-10-01`;
  if (nationalDay in chineseArrangements().holidays) return true;
  return off.includes(nationalDay) || on.includes(nationalDay);
}

export function isWorkday(day: Day, calendar: WorkCalendar | undefined): boolean {
  if (!calendar) return MONDAY_TO_FRIDAY.includes(weekdayOf(day));
  return dayStatus(calendar, formatDate(day)).working;
}

/** The nth workday from `first` to `last`, counted from the end where negative. There may be none. */
export function nthWorkdayIn(first: Day, last: Day, nth: number, calendar?: WorkCalendar): Day[] {
  const days = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const day = days.filter((one) => isWorkday(one, calendar)).at(nth > 0 ? nth - 1 : nth);
  return day === undefined ? [] : [day];
}

/** Applies the calendar part of a duration. */
export function shifted(
  day: Day,
  { months, days, workdays }: { months: number; days: number; workdays: number },
  calendar?: WorkCalendar,
): Day {
  let result = (months === 0 ? day : addMonths(day, months)) + days;
  for (let left = Math.abs(workdays); left > 0;) {
    result += Math.sign(workdays);
    if (isWorkday(result, calendar)) left--;
  }
  return result;
}
