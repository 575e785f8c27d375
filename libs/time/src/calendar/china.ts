import { createRequire } from 'node:module';
import { z } from 'zod';

/** By date, as "National Day,国庆节,3", of which the English name is kept. */
const NamedDays = z.record(
  z.string(),
  z.string().transform((entry) => entry.replace(/,.*/, '')),
);
const Arrangements = z.object({ holidays: NamedDays, workdays: NamedDays });
type Arrangements = z.infer<typeof Arrangements>;

function days(month: string, first: number, last: number): string[] {
  const length = last - first + 1;
  return Array.from({ length }, (_, index) => `${month}-${`${first + index}`.padStart(2, '0')}`);
}

/**
 * The years after the last in `chinese-days`, under that package's names. 2027 is from the State
 * Council's notice of November 2026, by way of github.com/NateScarlet/holiday-cn.
 * A routine's next time is part of the state, so a new year needs a new `FOLD_VERSION`.
 */
const LATER_HOLIDAYS = [
  { name: "New Year's Day", off: days('2027-01', 1, 3), on: [] },
  { name: 'Spring Festival', off: days('2027-02', 5, 13), on: ['2027-01-31', '2027-02-14'] },
  { name: 'Tomb-sweeping Day', off: days('2027-04', 3, 5), on: [] },
  { name: 'Labour Day', off: days('2027-05', 1, 5), on: ['2027-05-08'] },
  { name: 'Dragon Boat Festival', off: ['2027-06-09'], on: [] },
  { name: 'Mid-autumn Festival', off: ['2027-09-15'], on: [] },
  { name: 'National Day', off: days('2027-10', 1, 7), on: ['2027-09-26', '2027-10-09'] },
];

const require = createRequire(import.meta.url);
let arrangements: Arrangements | undefined;

function readArrangements(): Arrangements {
  const { holidays, workdays } = Arrangements.parse(require('chinese-days/dist/chinese-days.json'));
  for (const { name, off, on } of LATER_HOLIDAYS) {
    for (const date of off) holidays[date] = name;
    for (const date of on) workdays[date] = name;
  }
  return { holidays, workdays };
}

/**
 * China's public holidays and make-up working days, read on first use. Only the package's data is
 * used: its functions read dates in the host's zone, and do not tell an unpublished year apart.
 */
export function chineseArrangements(): Arrangements {
  return (arrangements ??= readArrangements());
}
