import { DAY_MS } from '@onduty/kernel';
import type { WorkCalendar } from '@onduty/time';
import { z } from 'zod';
import { section } from './section.js';
import { listOf, scalar } from './values.js';

const MAX_DAYS_IN_A_RANGE = 366;
const MAX_DAYS = 2000;
const MAINLAND_ZONES = [
  'Asia/Shanghai',
  'Asia/Urumqi',
  'Asia/Chongqing',
  'Asia/Chungking',
  'Asia/Harbin',
  'Asia/Kashgar',
  'PRC',
];

const DATE = /^(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[日号]?/;
const RANGE_SIGN = /^\s*(?:\.{2,3}|[\p{Pd}−~〜]+|to|到|至)\s*/iu;
/** The end of a range may leave out its year, and then its month. */
const END_OF_RANGE = /^(?:(?:(\d{4})[-/.年] ?)?(\d{1,2})[-/.月] ?)?(\d{1,2})[日号]?$/;

const country = scalar(
  'CN or none. For another country, list its holidays under "off"',
  (typed) => {
    if (/^(cn|china|中国)$/i.test(typed)) return 'CN' as const;
    return /^(none|false|off|no|无)$/i.test(typed) ? ('none' as const) : undefined;
  },
);

export const date = scalar('a date with its year first, such as 2027-03-31', (typed) =>
  DATE.exec(typed)?.[0] === typed ? readRange(typed)?.[0] : undefined,
);

const dates = scalar(
  'a date with its year first, such as 2027-02-05, or a range of up to a year, ' +
    'such as 2027-02-05 to 2027-02-12',
  (typed) => {
    // YAML does not split a list at a full-width comma.
    const ranges = typed.split(/[,、]/).map((part) => readRange(part.trim()));
    return ranges.every((range) => range !== undefined) ? ranges.flat() : undefined;
  },
);

const days = listOf(dates)
  .transform((ranges) => [...new Set(ranges.flat())].sort())
  .refine((all) => all.length <= MAX_DAYS, `expected at most ${MAX_DAYS} days`);

export const calendar = section({
  country: country.optional(),
  off: days.prefault([]),
  on: days.prefault([]),
}).transform((typed, context) => {
  const both = typed.on.find((day) => typed.off.includes(day));
  if (both !== undefined) {
    const message = `${both} is also under "off"; expected it in only one of the two`;
    context.addIssue({ code: 'custom', path: ['on'], message });
  }
  return typed;
});

/** An employee in mainland China follows its holidays unless the file says `country: none`. */
export function calendarOf(
  { country, off, on }: z.output<typeof calendar>,
  timezone: string,
): WorkCalendar {
  const followsChina = country === undefined ? MAINLAND_ZONES.includes(timezone) : country === 'CN';
  return { ...(followsChina && { country: 'CN' }), off, on };
}

/** Every date of a range, both ends included, or the one date. */
function readRange(typed: string): string[] | undefined {
  const [start = '', year = '', month = '', day = ''] = DATE.exec(typed) ?? [];
  const first = isoDate(year, month, day);
  if (first === undefined) return undefined;
  const rest = typed.slice(start.length);
  if (rest === '') return [first];

  const end = RANGE_SIGN.test(rest) && END_OF_RANGE.exec(rest.replace(RANGE_SIGN, ''));
  const last = end && isoDate(end[1] ?? year, end[2] ?? month, end[3] ?? day);
  if (!last) return undefined;

  const length = (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
  if (length < 1 || length > MAX_DAYS_IN_A_RANGE) return undefined;
  return Array.from({ length }, (_, index) =>
    new Date(Date.parse(first) + index * DAY_MS).toISOString().slice(0, 10),
  );
}

function isoDate(year: string, month: string, day: string): string | undefined {
  return z.iso.date().safeParse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`).data;
}
