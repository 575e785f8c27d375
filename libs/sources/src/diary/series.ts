import { DAY_MS, toInstant } from '@onduty/kernel';
import type { Meeting, Period } from '@onduty/routines';
import type ICAL from 'ical.js';
import { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { Unreadable } from '../failure.js';
import { asOpening, asTitle, digest } from '../items.js';
import type { Reason } from '../source.js';
import { isCancelled } from './attendance.js';
import { hasBadLine, textIn } from './parse.js';
import {
  dateTimeOf,
  dateTimesIn,
  dayMeantBy,
  endOf,
  epochOf,
  lengthBetween,
  lengthOfDuration,
  UTC,
  type Clocks,
  type DateTime,
  type Length,
} from './times.js';

const MAX_OCCURRENCES = 1000;
const MAX_STEPS = 5000;
const RUNAWAY: Reason = (say) => say.calendar.runaway();
export const BAD_TIMES: Reason = (say) => say.calendar.badTimes();

interface Event {
  component: ICAL.Component;
  start: DateTime;
  length: Length;
  /** Which occurrence it stands in for. */
  replaces?: DateTime;
}

/** The meetings in a period of the events that share one `UID`: a series and its exceptions. */
export function meetingsOf(
  uid: string,
  components: ICAL.Component[],
  period: Period,
  clocks: Clocks,
  isAttended: (event: ICAL.Component) => boolean,
): Meeting[] {
  const revision = (event: ICAL.Component) => Number(event.getFirstPropertyValue('sequence'));
  const events = components
    .toSorted((one, other) => revision(one) - revision(other))
    .map((component) => eventOf(component, clocks));
  const series = events.findLast(({ replaces }) => replaces === undefined);
  if (series && isCancelled(series.component)) return [];

  const keyOf = (dateTime: DateTime) =>
    (series?.start ?? dateTime).isDate
      ? dayMeantBy(dateTime).toString()
      : toInstant(epochOf(dateTime));
  const occurrences = new Map<string, Event>();
  if (series) {
    const repeats = ['rrule', 'rdate'].some((name) => series.component.hasProperty(name));
    const onwards = events.filter(appliesOnwards);
    const reach = Math.max(0, ...[series, ...onwards].map(reachOf));
    for (const start of startsOf(series, period.from - reach, period.to + reach, clocks)) {
      // A meeting on its own has no original time to be known by once it has moved.
      const key = repeats || events.some(({ replaces }) => replaces) ? keyOf(start) : '';
      occurrences.set(key, occurrenceAt(start, series, onwards));
    }
  }
  for (const event of events) if (event.replaces) occurrences.set(keyOf(event.replaces), event);

  return [...occurrences]
    .filter(([, event]) => isAttended(event.component) && overlaps(event, period))
    .map(([key, event]) => meetingOf(digest(uid, key), event));
}

function eventOf(component: ICAL.Component, clocks: Clocks): Event {
  if (hasBadLine(component)) throw new Unreadable(BAD_TIMES);
  const [replaces] = dateTimesIn(component, 'recurrence-id', clocks);
  const [start = replaces] = dateTimesIn(component, 'dtstart', clocks);
  const [end] = dateTimesIn(component, 'dtend', clocks);
  if (start === undefined) throw new Unreadable((say) => say.calendar.noStart());
  const duration = textIn(component, 'duration');
  const length = duration ? lengthOfDuration(duration) : lengthBetween(start, end ?? start);
  return { component, start, length, replaces };
}

function appliesOnwards({ component }: Event): boolean {
  const range = component.getFirstProperty('recurrence-id')?.getFirstParameter('range');
  return range?.toUpperCase() === 'THISANDFUTURE';
}

/** How far from a period an occurrence may have been due to start, and still touch it. */
function reachOf({ start, length, replaces = start }: Event): number {
  return Math.abs(epochOf(start) - epochOf(replaces)) + length.days * DAY_MS + length.ms;
}

function occurrenceAt(start: DateTime, series: Event, onwards: Event[]): Event {
  const dueAt = ({ replaces = start }: Event) => epochOf(replaces);
  const change = onwards
    .filter((event) => dueAt(event) <= epochOf(start))
    .sort((one, other) => dueAt(one) - dueAt(other))
    .at(-1);
  if (change !== undefined) {
    const milliseconds = epochOf(change.start) - dueAt(change);
    return { ...change, start: { ...start, wall: start.wall.add({ milliseconds }) } };
  }
  if (start.until === undefined) return { ...series, start };
  const length = start.until.includes('P')
    ? lengthOfDuration(start.until)
    : lengthBetween(start, dateTimeOf(start.until, start.clock, start.clock));
  return { ...series, start, length };
}

function startsOf(
  { component, start }: Event,
  from: number,
  to: number,
  clocks: Clocks,
): DateTime[] {
  const byRules = component
    .getAllProperties('rrule')
    .flatMap((rule) => expand(rule.getFirstValue() as ICAL.Recur, start, from, to));
  const excluded = dateTimesIn(component, 'exdate', clocks);
  const dayOf = (dateTime: DateTime) => dayMeantBy(dateTime).toString();
  const days = new Set(excluded.filter(({ isDate }) => isDate || start.isDate).map(dayOf));
  const times = new Set(excluded.filter(({ isDate }) => !isDate).map(epochOf));
  return [start, ...byRules, ...dateTimesIn(component, 'rdate', clocks)].filter(
    (dateTime) =>
      !days.has(dateTime.wall.toPlainDate().toString()) && !times.has(epochOf(dateTime)),
  );
}

/** A rule counts by the clock on the wall, which UTC stands in for, as it has no summer time. */
function expand(rule: ICAL.Recur, start: DateTime, from: number, to: number): DateTime[] {
  const last = rule.until ? lastStartBy(rule.until.toString(), start) : to;
  if (last < from || UTC(start.wall) > to + DAY_MS) return [];

  const endless = rule.clone();
  endless.until = null;
  const walls = follow(endless.toString(), start.wall, from - DAY_MS, to + DAY_MS);
  return walls.map((wall) => ({ ...start, wall })).filter((dateTime) => epochOf(dateTime) <= last);
}

function lastStartBy(written: string, { clock, isDate }: DateTime): number {
  const until = dateTimeOf(written, clock, clock);
  if (!isDate && !until.isDate) return epochOf(until);
  return clock(dayMeantBy(until).add({ days: 1 }).toPlainDateTime()) - 1;
}

function follow(rule: string, first: Temporal.PlainDateTime, from: number, to: number) {
  try {
    const found = new RRuleTemporal({
      rruleString: `DTSTART:${first.toString().replace(/[-:]/g, '')}Z\nRRULE:${rule}`,
      maxIterations: MAX_STEPS,
      maxCandidateEvaluations: MAX_STEPS,
    }).between(new Date(from), new Date(to), true);
    if (found.length <= MAX_OCCURRENCES) {
      return found.map((time) => Temporal.PlainDateTime.from(time.toPlainDateTime().toString()));
    }
  } catch {
    // The library gave up at one of its bounds, or refused the rule.
  }
  throw new Unreadable(RUNAWAY);
}

function overlaps({ start, length }: Event, { from, to }: Period): boolean {
  const startsAt = epochOf(start);
  return startsAt < to && (startsAt >= from || endOf(start, length) > from);
}

function meetingOf(id: string, { component, start, length }: Event): Meeting {
  return {
    id,
    title: asTitle(textIn(component, 'summary')),
    startsAt: toInstant(epochOf(start)),
    endsAt: toInstant(endOf(start, length)),
    allDay: start.isDate,
    location: asTitle(textIn(component, 'location')) || undefined,
    detail: asOpening(textIn(component, 'description')),
  };
}
