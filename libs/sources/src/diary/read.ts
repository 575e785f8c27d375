import { setImmediate as breathe } from 'node:timers/promises';
import { expandReferences } from '@onduty/config';
import type { Meeting, Period } from '@onduty/routines';
import type ICAL from 'ical.js';
import { GARBLED, isGarbled, Unreadable } from '../failure.js';
import { SourceClient } from '../http/client.js';
import { asTitle, digest } from '../items.js';
import type { Reason, SourceContext } from '../source.js';
import { attendedIn } from './attendance.js';
import { calendarsIn, textIn } from './parse.js';
import { BAD_TIMES, meetingsOf } from './series.js';
import { mayBeIn } from './unreadable.js';
import { zoneClock, clocksIn } from './zones.js';

/** One event that cannot be read is counted, and does not take the rest of the diary with it. */
export async function fetchDiary(template: string, period: Period, context: SourceContext) {
  const given = context.allow ? template : expandReferences(template, context.env);
  const url = given.trim().replace(/^webcals?:/i, 'https:');
  const answer = await new SourceClient({ url }, context).request({
    headers: { accept: 'text/calendar, */*;q=0.8' },
  });

  const meetings: Meeting[] = [];
  const problems: Reason[] = [];
  for (const calendar of calendarsIn(answer)) {
    const clocks = { named: clocksIn(calendar), floating: zoneClock(period.zone) };
    const isAttended = attendedIn(calendar, answer.url);
    for (const [uid, events] of eventsByUid(calendar)) {
      await breathe(undefined, { signal: context.signal });
      const read = (some: ICAL.Component[]) => meetingsOf(uid, some, period, clocks, isAttended);
      const found = readEach(events, period, read);
      meetings.push(...found.meetings);
      problems.push(...found.problems);
    }
  }

  meetings.sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt));
  const garbled = meetings.some(({ title }) => isGarbled(title)) ? GARBLED : undefined;
  return {
    meetings: meetings.map(legible),
    incomplete: problems.length > 0 ? leftOut(problems) : garbled,
  };
}

/** Reads a series with its exceptions, or else those of them that can be read. */
function readEach(
  events: ICAL.Component[],
  period: Period,
  read: (events: ICAL.Component[]) => Meeting[],
): { meetings: Meeting[]; problems: Reason[] } {
  try {
    return { meetings: read(events), problems: [] };
  } catch {
    const problems: Reason[] = [];
    const readable = events.filter((event) => {
      try {
        read([event]);
        return true;
      } catch (error) {
        const why = error instanceof Unreadable ? error.reason : BAD_TIMES;
        if (mayBeIn(period, event)) problems.push(why);
        return false;
      }
    });
    // An exception that cannot be read may have moved or cancelled any occurrence of its series.
    return { meetings: problems.length > 0 ? [] : read(readable), problems };
  }
}

/** The time of a meeting is worth having, even if not all of its name can be read. */
function legible({ title, location, ...meeting }: Meeting): Meeting {
  const shown = (text: string) => text.replace(/\uFFFD+/g, '?');
  return { ...meeting, title: shown(title), location: location && shown(location) };
}

function leftOut(problems: Reason[]): Reason {
  return (say) => {
    const reasons = [...new Set(problems.map((why) => why(say)))].join(
      say.calendar.betweenReasons(),
    );
    return asTitle(say.calendar.leftOut({ count: problems.length, reasons }));
  };
}

function eventsByUid(calendar: ICAL.Component): Map<string, ICAL.Component[]> {
  const groups = new Map<string, ICAL.Component[]>();
  for (const event of calendar.getAllSubcomponents('vevent')) {
    const start: unknown = event.getFirstProperty('dtstart')?.toJSON();
    const uid = textIn(event, 'uid') || digest(textIn(event, 'summary'), start);
    const group = groups.get(uid) ?? [];
    group.push(event);
    groups.set(uid, group);
  }
  return groups;
}
