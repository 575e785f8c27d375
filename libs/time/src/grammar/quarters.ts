import { isFromEnd, without } from '../parts.js';
import type { When } from '../when.js';

/** A place in a quarter lies in its first month, or in its last if it is counted from the end. */
export function inQuarter(place: When, quarter: When): When {
  const { month: firstMonth, ...rest } = quarter;
  const monthOfQuarter = place.monthOfQuarter ?? (isFromEnd(place) ? 3 : 1);
  if (firstMonth === undefined) return { ...rest, ...place, monthOfQuarter };
  return { ...rest, ...without(place, 'monthOfQuarter'), month: firstMonth + monthOfQuarter - 1 };
}

/** Likewise for a year. */
export function inYear(place: When, year: When): When {
  return { ...place, ...year, month: isFromEnd(place) ? 12 : 1 };
}

export function numberedQuarter(number: number): When {
  return { month: 3 * number - 2 };
}
