import { HOUR, MINUTE } from '../calendar/days.js';
import type { ClockTime, DayPart, When } from '../when.js';

interface Hours {
  /** The hour that the part of the day means on its own. */
  usual?: number;
  /** The hours that may be named with it; 25 is one in the next morning. */
  named: [number, number];
  /** The hours that a question about it takes in. */
  covered: [number, number];
}

const HOURS: Record<DayPart, Hours> = {
  smallHours: { named: [0, 8], covered: [0, 6] },
  earlyMorning: { usual: 7, named: [0, 11], covered: [4, 9] },
  morning: { usual: 9, named: [0, 12], covered: [0, 12] },
  forenoon: { usual: 9, named: [1, 13], covered: [0, 12] },
  noon: { usual: 12, named: [10, 16], covered: [11, 14] },
  afternoon: { usual: 15, named: [12, 22], covered: [12, 18] },
  evening: { usual: 18, named: [16, 28], covered: [17, 24] },
  night: { usual: 20, named: [17, 29], covered: [18, 29] },
  lateNight: { usual: 23, named: [20, 30], covered: [22, 29] },
};

export const DATE_ALONE = 9 * HOUR;
/** With nothing else to go by, 7 to 11 are in the morning and 12 to 6 in the afternoon. */
const FIRST_MORNING_HOUR = 7;
const FIRST_WAKING_HOUR = 3;

/**
 * The times after midnight that a clock may mean, the likeliest first. None if it contradicts the
 * part of the day.
 */
export function readingsOf(clock: ClockTime, when: When): number[] {
  const dayPart = clock.dayPart ?? when.dayPart;
  let hours = hoursOf(clock, when.waking ? FIRST_WAKING_HOUR : FIRST_MORNING_HOUR);
  if (dayPart) {
    const [from, to] = HOURS[dayPart].named;
    hours = hours
      .flatMap((hour) => [hour % 24, (hour % 24) + 24])
      .filter((hour) => hour >= from && hour < to);
  }
  return hours.map((hour) => hour * HOUR + clock.minute * MINUTE + (clock.ms ?? 0));
}

function hoursOf({ hour, half }: ClockTime, firstMorningHour: number): number[] {
  if (half === 'am') return [hour % 12];
  if (half === 'pm') return [(hour % 12) + 12];
  if (half === 'exact' || hour === 0 || hour > 12) return [hour];
  return hour >= firstMorningHour ? [hour, hour + 12] : [hour + 12, hour];
}

/** A clock with one reading. */
export function exactly(msOfDay: number): ClockTime {
  return { hour: 0, minute: 0, ms: msOfDay, half: 'exact' };
}

/** The time for an expression with no clock in it. */
export function usualTime({ dayPart }: When): number | undefined {
  if (!dayPart) return DATE_ALONE;
  const { usual } = HOURS[dayPart];
  return usual === undefined ? undefined : usual * HOUR;
}

export function coveredTimes({ dayPart }: When): { from: number; to: number } {
  const [from, to] = dayPart ? HOURS[dayPart].covered : [0, 24];
  return { from: from * HOUR, to: to * HOUR };
}

export function nearestFirst(times: number[], target: number): number[] {
  return times.toSorted((a, b) => Math.abs(a - target) - Math.abs(b - target));
}
