import ICAL from 'ical.js';
import { Unreadable } from '../failure.js';
import { decoded } from '../http/client.js';
import type { Fetched } from '../http/exchange.js';
import type { Reason } from '../source.js';

const NOT_A_CALENDAR: Reason = (say) => say.calendar.invalid();
const CUT_SHORT: Reason = (say) => say.calendar.cutShort();

const FOLD = /(?:(?<!\r)\r*\n|\r)[ \t]/g;
/** Web servers append comments of their own to the last line. */
const BOUNDARY = /^(BEGIN|END):\s*(VCALENDAR|[\w-]+(?=\s*$))/i;
const TIMING = /^(DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID)[;:]/i;
const TIMES = /^(\d{8}(T\d{6})?Z?([,/]|$)|(?<=\/)P[\dWDTHMS]+(,|$))+$/;

const timingLines = new WeakMap<ICAL.Component, string[]>();
const withBadLines = new WeakSet<ICAL.Component>();

/** The lines that say when it is, as they were written. */
export const timingLinesOf = (component: ICAL.Component) => timingLines.get(component) ?? [];

/** Whether one of those could not be read. */
export const hasBadLine = (component: ICAL.Component) => withBadLines.has(component);

export function textIn(component: ICAL.Component, name: string): string {
  return component.getFirstPropertyValue(name)?.toString() ?? '';
}

/** Line by line, since the library refuses a whole file for one line that it cannot read. */
export function calendarsIn(answer: Fetched): ICAL.Component[] {
  // Lines are folded by bytes, so a fold may lie inside a character.
  const bytes = Buffer.from(answer.bytes.toString('latin1').replace(FOLD, ''), 'latin1');
  const text = decoded({ ...answer, bytes }).trim();
  if (!/^BEGIN:VCALENDAR/i.test(text)) throw new Unreadable(NOT_A_CALENDAR);

  const root = new ICAL.Component('file');
  const open = [root];
  for (const line of text.replace(FOLD, '').split(/[\r\n]+/)) {
    const current = open.at(-1) ?? root;
    const [, boundary, name] = BOUNDARY.exec(line)?.map((part) => part.toLowerCase()) ?? [];
    if (name === undefined) {
      addLine(current, line);
      continue;
    }
    // An END, or the next BEGIN of its kind, also ends whatever was left open inside.
    const depth = open.findLastIndex((component) => component.name === name);
    if (depth > 0) open.length = depth;
    if (boundary === 'end') continue;
    // An event belongs to the calendar, wherever a missing or a stray END has put it.
    if (name === 'vevent') open.splice(1, Infinity, ...calendarsOf(root).slice(-1));
    open.push((open.at(-1) ?? root).addSubcomponent(new ICAL.Component(name)));
  }
  if (open.length > 1) throw new Unreadable(CUT_SHORT);
  return calendarsOf(root);
}

const calendarsOf = (file: ICAL.Component) => file.getAllSubcomponents('vcalendar');

function addLine(component: ICAL.Component, line: string): void {
  const isTiming = TIMING.test(line);
  // Some programs write every property, with or without a value.
  if (isTiming && /:\s*$/.test(line)) return;
  if (isTiming) timingLines.set(component, [...timingLinesOf(component), line]);
  try {
    component.addProperty(ICAL.Property.fromString(isTiming ? standardForm(line) : line));
  } catch {
    if (isTiming) withBadLines.add(component);
  }
}

/** Throws for times that the library would read as others, as it takes their digits by position. */
function standardForm(written: string): string {
  const line = written
    .trim()
    .replace(/(\d{4})-(\d\d)-(\d\d)(?:(T\d\d):(\d\d):(\d\d))?/g, '$1$2$3$4$5$6');
  const colon = line.lastIndexOf(':');
  // A zone's name may have a colon in it, and is not always quoted.
  const head = line.slice(0, colon).replace(/(;TZID=)([^";]+)/i, '$1"$2"');
  const value = line
    .slice(colon + 1)
    .replace(/\s/g, '')
    .toUpperCase()
    .replace(/,$/, '');

  if (/^DURATION/i.test(head)) return `${head}:${value}`;
  if (/^RRULE/i.test(head)) {
    const parts = value.split(';').filter((part) => /=./.test(part));
    return `${head}:${parts.join(';')}`;
  }
  const times = value.replace(/T\d{4}(?![\dHMS])/g, (minutes) => `${minutes}00`);
  if (!TIMES.test(times)) throw new RangeError('Not a list of times');
  return `${head}:${times}`;
}
