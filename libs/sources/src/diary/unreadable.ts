import { DAY_MS } from '@onduty/kernel';
import type { Period } from '@onduty/routines';
import ICAL from 'ical.js';
import { timingLinesOf } from './parse.js';
import { meetingsOf } from './series.js';
import { UTC } from './times.js';

/** More than any zone is away from UTC, and than the day to which a time is cut. */
const MARGIN_MS = 2 * DAY_MS;
const DAY = /(?<!\d)(\d{4})-?(\d\d)-?(\d\d)/g;

const basicDate = (ms: number) => new Date(ms).toISOString().slice(0, 10).replaceAll('-', '');

/** A day past its month's end runs into the next. */
function daysIn(line: string): string[] {
  return [...line.matchAll(DAY)].map(([, year, month, day]) =>
    basicDate(Date.UTC(Number(year), Number(month) - 1, Number(day))),
  );
}

/**
 * Whether an event that cannot be read may lie in the period, by the days that it names. A diary
 * holds years of old events, and one of those is no reason to say that something is missing.
 */
export function mayBeIn(period: Period, event: ICAL.Component): boolean {
  const linesOf = (name: RegExp) => timingLinesOf(event).filter((line) => name.test(line));
  if (timingLinesOf(event).length === 0) return false;
  if (linesOf(/THISANDFUTURE/i).length > 0) return true;
  const [start, ...others] = linesOf(/^DTSTART/i)
    .concat(linesOf(/^(DTEND|RDATE|RECURRENCE-ID)/i))
    .flatMap(daysIn);
  if (start === undefined) return true;

  const ends = linesOf(/^DTEND/i).flatMap(daysIn);
  const wider = { from: period.from - MARGIN_MS, to: period.to + MARGIN_MS, zone: 'UTC' };
  const occursBy = (rules: string[]) => {
    const rough = new ICAL.Component('vevent');
    const lines = [
      `DTSTART;VALUE=DATE:${start}`,
      ...ends.map((day) => `DTEND;VALUE=DATE:${day}`),
      ...others.map((day) => `RDATE;VALUE=DATE:${day}`),
      ...linesOf(/^DURATION:P\d+[DW]/i),
      ...rules,
    ];
    for (const line of lines) rough.addProperty(ICAL.Property.fromString(line));
    return (
      meetingsOf('', [rough], wider, { named: () => UTC, floating: UTC }, () => true).length > 0
    );
  };

  const rules = linesOf(/^RRULE/i);
  try {
    return occursBy(rules);
  } catch {
    // A rule that cannot be followed may mean any day before its end.
    const lasts = rules.map((rule) => daysIn(rule)[0] ?? '9999');
    const first = basicDate(wider.from);
    return [start, ...others, ...lasts].some((day) => day >= first);
  }
}
