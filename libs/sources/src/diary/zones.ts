import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { findIana } from 'windows-iana';
import { Unreadable } from '../failure.js';
import { asTitle } from '../items.js';
import { hasBadLine } from './parse.js';
import { zoneDescribedAs } from './zone-names.js';

/** The instant, in milliseconds, at which a zone's clocks show a time. */
export type ZoneClock = (wall: Temporal.PlainDateTime) => number;

export function zoneClock(zone: string): ZoneClock {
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
export function clocksIn(calendar: ICAL.Component): (name: string) => ZoneClock {
  const clocks = new Map<string, ZoneClock | undefined>();
  return (name) => {
    if (!clocks.has(name)) clocks.set(name, clockNamed(name, calendar));
    const clock = clocks.get(name);
    if (clock) return clock;
    const shown = asTitle(name.slice(0, 60));
    throw new Unreadable((say) => say.calendar.unknownZone({ zone: shown }));
  };
}

/** A well-known name comes before the file's own definition, which may be years out of date. */
function clockNamed(name: string, calendar: ICAL.Component): ZoneClock | undefined {
  // Some programs put a path of their own before the name.
  const names = [...findIana(name, '001'), name, name.split('/').slice(-2).join('/')];
  const known = names.find(isKnown);
  const definition = calendar
    .getAllSubcomponents('vtimezone')
    .find((zone) => zone.getFirstPropertyValue('tzid') === name && changesYearly(zone));
  // CST may be Chicago's or China's, and the file knows which.
  const isAbbreviation = /^[A-Z]{3}$/.test(name);
  if (definition && (known === undefined || isAbbreviation)) return clockDefinedBy(definition);

  const zone = known ?? zoneDescribedAs(name);
  return zone === undefined ? undefined : zoneClock(zone);
}

function clockDefinedBy(definition: ICAL.Component): ZoneClock {
  const zone = new ICAL.Timezone(definition);
  return ({ year, month, day, hour, minute, second }) =>
    new ICAL.Time({ year, month, day, hour, minute, second }, zone).toUnixTime() * 1000;
}

/** The library sets no bound on a zone's rules, and no real zone has any but plain yearly ones. */
function changesYearly(zone: ICAL.Component): boolean {
  const periods = zone.getAllSubcomponents();
  if (periods.length === 0 || periods.some(hasBadLine)) return false;
  const rules = periods.flatMap((period) => period.getAllProperties('rrule'));
  return rules.every((rule) => {
    const { freq, parts } = rule.getFirstValue() as ICAL.Recur;
    return freq === 'YEARLY' && Object.values(parts).flat().length < 12 && 'BYMONTH' in parts;
  });
}
