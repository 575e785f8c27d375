import { toInstant } from '@onduty/events';
import ICAL from 'ical.js';
import { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { Unreadable } from '../failure.js';
import { asDetail, asTitle, digest } from '../items.js';
import type { Meeting, Period } from '../source.js';
import {
  type Clocks,
  DAY_MS,
  endOf,
  epochOf,
  type Length,
  lengthBetween,
  lengthOfDuration,
  type Moment,
  momentOf,
  momentsIn,
  UTC,
} from './times.js';

const MAX_OCCURRENCES = 1000;
const MAX_STEPS = 5000;
const RUNAWAY = {
  en: 'it repeats too often, or by a rule that cannot be followed',
  zh: '重复得太频繁，或重复规则无法执行',
};

interface Event {
  component: ICAL.Component;
  start: Moment;
  length: Length;
  /** Which occurrence it stands in for. */
  replaces?: Moment;
}

/** The meetings in a period of the events that share one `UID`: a series and its exceptions. */
export function meetingsOf(
  uid: string,
  components: ICAL.Component[],
  period: Period,
  clocks: Clocks,
): Meeting[] {
  const revision = (event: ICAL.Component) => Number(event.getFirstPropertyValue('sequence'));
  const events = components
    .toSorted((one, other) => revision(one) - revision(other))
    .map((component) => eventOf(component, clocks));
  const series = events.findLast(({ replaces }) => replaces === undefined);
  if (series && isCancelled(series)) return [];

  const keyOf = (moment: Moment) =>
    (series?.start ?? moment).isDate
      ? moment.wall.toPlainDate().toString()
      : toInstant(epochOf(moment));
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
    .filter(([, event]) => !isCancelled(event) && overlaps(event, period))
    .map(([key, event]) => meetingOf(digest(uid, key), event));
}

export function textIn(component: ICAL.Component, name: string): string {
  return component.getFirstPropertyValue(name)?.toString() ?? '';
}

function eventOf(component: ICAL.Component, clocks: Clocks): Event {
  const [replaces] = momentsIn(component, 'recurrence-id', clocks);
  const [start = replaces] = momentsIn(component, 'dtstart', clocks);
  const [end] = momentsIn(component, 'dtend', clocks);
  if (start === undefined) throw new Unreadable({ en: 'it has no start', zh: '没有开始时间' });
  const duration = textIn(component, 'duration');
  const length = duration ? lengthOfDuration(duration) : lengthBetween(start, end ?? start);
  return { component, start, length, replaces };
}

function isCancelled({ component }: Event): boolean {
  return textIn(component, 'status').toUpperCase() === 'CANCELLED';
}

function appliesOnwards({ component }: Event): boolean {
  const range = component.getFirstProperty('recurrence-id')?.getFirstParameter('range');
  return range?.toUpperCase() === 'THISANDFUTURE';
}

/** How far from a period an occurrence may have been due to start, and still touch it. */
function reachOf({ start, length, replaces = start }: Event): number {
  return Math.abs(epochOf(start) - epochOf(replaces)) + length.days * DAY_MS + length.ms;
}

function occurrenceAt(start: Moment, series: Event, onwards: Event[]): Event {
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
    : lengthBetween(start, momentOf(start.until, start.clock, start.clock));
  return { ...series, start, length };
}

function startsOf({ component, start }: Event, from: number, to: number, clocks: Clocks): Moment[] {
  const byRules = component
    .getAllProperties('rrule')
    .flatMap((rule) => expand(rule.getFirstValue() as ICAL.Recur, start, from, to));
  const excluded = momentsIn(component, 'exdate', clocks);
  const dayOf = ({ wall }: Moment) => wall.toPlainDate().toString();
  const days = new Set(excluded.filter(({ isDate }) => isDate || start.isDate).map(dayOf));
  const times = new Set(excluded.filter(({ isDate }) => !isDate).map(epochOf));
  return [start, ...byRules, ...momentsIn(component, 'rdate', clocks)].filter(
    (moment) => !days.has(dayOf(moment)) && !times.has(epochOf(moment)),
  );
}

/** A rule counts by the clock on the wall, which UTC stands in for, as it has no summer time. */
function expand(rule: ICAL.Recur, start: Moment, from: number, to: number): Moment[] {
  const until = rule.until && momentOf(rule.until.toString(), start.clock, start.clock);
  const last = until ? endOf(until, until.isDate ? { days: 1, ms: -1 } : { days: 0, ms: 0 }) : to;
  if (last < from || UTC(start.wall) > to + DAY_MS) return [];

  const endless = rule.clone();
  endless.until = null;
  const walls = follow(endless.toString(), start.wall, from - DAY_MS, to + DAY_MS);
  return walls.map((wall) => ({ ...start, wall })).filter((moment) => epochOf(moment) <= last);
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
    detail: asDetail(textIn(component, 'description')),
  };
}
