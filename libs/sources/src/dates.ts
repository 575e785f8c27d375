import { DAY_MS, HOUR_MS, toInstant } from '@onduty/kernel';
import { strict as english } from 'chrono-node/en';
import type { Reason } from './source.js';

export const UNREAD_DATES: Reason = (say) => say.unreadDates();

const EARLIEST = Date.UTC(1990, 0);
/** Many feeds give their local time as UTC, so their newest entries seem to be hours ahead. */
const MAX_AHEAD_MS = DAY_MS;
const MAX_LENGTH = 80;

const ISO_WITH_ZONE = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:?\d\d)$/i;
const RFC_822 =
  /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun), \d\d (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) \d{4} [\d:]+ (GMT|[+-]\d{4})$/;
const ISO_BASIC = /^(\d{4})(\d\d)(\d\d)T(\d\d):?(\d\d):?(\d\d)/;
const DOTTED = /(?<![\d.])(\d\d?)\.(\d\d?)\.(\d{4})/;
/** 03/09/2026 is in March or in September. */
const AMBIGUOUS = /(?<![\d/-])(0?[1-9]|1[0-2])[/-](?!0?\1[/-])(0?[1-9]|1[0-2])[/-]\d\d/;
/** As in RFC 822, whose weekday says nothing, and may look like a month in another language. */
const DAY_MONTH_YEAR =
  /^(?:[^\d\s]+\s*)?(\d\d?)\.?\s+(?:de\s)?([\p{L}\p{M}]+)\.?,?\s+(?:de\s)?(\d{4})/u;
const LOCALES = 'en de es fr it pt nl sv da nb ro hu tr id ru uk el pl cs'.split(' ');

const folded = (word: string) => word.normalize('NFD').replace(/\P{L}/gu, '').toLowerCase();

/** Each month's names, as they are written after a day. */
const MONTHS = LOCALES.flatMap((locale) => {
  const format = new Intl.DateTimeFormat(locale, {
    month: 'long',
    day: 'numeric',
    timeZone: 'UTC',
  });
  return Array.from({ length: 12 }, (_, index) => {
    const parts = format.formatToParts(Date.UTC(2000, index));
    return {
      name: folded(parts.find(({ type }) => type === 'month')?.value ?? ''),
      month: index + 1,
    };
  });
});

/** By its name or the start of it, if that can be only one month. */
function monthNamed(word: string): number | undefined {
  const start = folded(word).replace(/^(mrz|mrt)$/, 'march');
  const months = new Set(MONTHS.filter(({ name }) => name.startsWith(start)).map((m) => m.month));
  return months.size === 1 ? [...months][0] : undefined;
}

/** Rewrites the day as year-month-day, since the library reads only English. */
function withPlainDay(text: string): string {
  return text
    .replace(/\([^()]*\)$|(星期|周)[一二三四五六日天],?/g, '')
    .replace(/(\d\d?)\s+(\d\d?)月\s+(\d{4})/, '$3-$2-$1')
    .replace(/(?:(?<!\s)\s+)?[年月]\s*/g, '-')
    .replace('日', ' ')
    .replace(/([上下])午\s*([\d:]+)/, (_, half, time) => `${time} ${half === '上' ? 'am' : 'pm'}`)
    .replace(DOTTED, '$3-$2-$1')
    .replace(DAY_MONTH_YEAR, (written, day: string, name: string, year: string) => {
      const month = monthNamed(name);
      return month === undefined ? written : `${year}-${month}-${day}`;
    })
    .replace(/(\d)T(\d)/, '$1 $2');
}

/** A date that names no zone is read as UTC, and never by the host's zone. */
function epochOf(written: string): number {
  if (written.length > MAX_LENGTH) return NaN;
  const text = written.normalize('NFKC').trim().replace(ISO_BASIC, '$1-$2-$3T$4:$5:$6');
  if (/^\d{10}(\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (/^\d{13}$/.test(text)) return Number(text);
  if (ISO_WITH_ZONE.test(text) || RFC_822.test(text)) return Date.parse(text);
  if (AMBIGUOUS.test(text)) return NaN;

  const [found] = english.parse(withPlainDay(text), { instant: new Date(0), timezone: 0 });
  if (!found?.start.isCertain('year') || !found.start.isCertain('day')) return NaN;
  const epoch = found.start.date().getTime();
  // The library puts a day with no time at noon.
  return found.start.isCertain('hour') ? epoch : epoch - 12 * HOUR_MS;
}

/** Nothing for a date that cannot be read, or that cannot be true. */
export function instantOf(written: string | undefined, now: number): string | undefined {
  const epoch = written === undefined ? NaN : epochOf(written);
  return epoch >= EARLIEST && epoch <= now + MAX_AHEAD_MS ? toInstant(epoch) : undefined;
}
