import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { findIana } from 'windows-iana';
import { Unreadable } from '../failure.js';
import { asTitle } from '../items.js';

/** The instant, in milliseconds, at which a zone's clocks show a time. */
export type Clock = (wall: Temporal.PlainDateTime) => number;

export function clockOf(zone: string): Clock {
  return (wall) => wall.toZonedDateTime(zone).epochMilliseconds;
}

function isKnown(zone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone: zone });
    return true;
  } catch {
    return false;
  }
}

/** Finds the clock that a `TZID` names in one calendar. */
export function clocksIn(calendar: ICAL.Component): (name: string) => Clock {
  const clocks = new Map<string, Clock>();
  return (name) => {
    const clock = clocks.get(name) ?? clockNamed(name, calendar);
    clocks.set(name, clock);
    return clock;
  };
}

/** A well-known name comes before the file's own definition, which may be years out of date. */
function clockNamed(name: string, calendar: ICAL.Component): Clock {
  // Some programs put a path of their own before the name.
  const names = [...findIana(name, '001'), name, name.split('/').slice(-2).join('/')];
  const known = names.find(isKnown);
  if (known !== undefined) return clockOf(known);

  const definition = calendar
    .getAllSubcomponents('vtimezone')
    .find((zone) => zone.getFirstPropertyValue('tzid') === name);
  if (definition === undefined || !changesYearly(definition)) {
    const shown = asTitle(name.slice(0, 60));
    throw new Unreadable({ en: `the time zone ${shown} is unknown`, zh: `不认识时区 ${shown}` });
  }
  const zone = new ICAL.Timezone(definition);
  return ({ year, month, day, hour, minute, second }) =>
    new ICAL.Time({ year, month, day, hour, minute, second }, zone).toUnixTime() * 1000;
}

/** The library sets no bound on a zone's rules, and no real zone has any but plain yearly ones. */
function changesYearly(zone: ICAL.Component): boolean {
  const rules = zone.getAllSubcomponents().flatMap((part) => part.getAllProperties('rrule'));
  return rules.every((rule) => {
    const { freq, parts } = rule.getFirstValue() as ICAL.Recur;
    return freq === 'YEARLY' && Object.values(parts).flat().length < 12 && 'BYMONTH' in parts;
  });
}
