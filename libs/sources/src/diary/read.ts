import { setImmediate as breathe } from 'node:timers/promises';
import { expandReferences } from '@onduty/config';
import ICAL from 'ical.js';
import { Unreadable } from '../failure.js';
import { Client, textOf } from '../http/client.js';
import { asTitle, digest } from '../items.js';
import type { Meeting, Period, Reason, SourceContext } from '../source.js';
import { meetingsOf, textIn } from './series.js';
import { clockOf, clocksIn } from './zones.js';

/** One event that cannot be read is counted, and does not take the rest of the diary with it. */
export async function fetchDiary(template: string, period: Period, context: SourceContext) {
  const given = context.allow ? template : expandReferences(template, context.env);
  const url = given.trim().replace(/^webcals?:/i, 'https:');
  const answer = await new Client({ url }, context).request({
    headers: { accept: 'text/calendar, */*;q=0.8' },
  });

  const meetings: Meeting[] = [];
  const problems: Reason[] = [];
  for (const calendar of calendarsIn(textOf(answer))) {
    const clocks = { named: clocksIn(calendar), floating: clockOf(period.zone) };
    for (const [uid, events] of eventsByUid(calendar)) {
      await breathe(undefined, { signal: context.signal });
      try {
        meetings.push(...meetingsOf(uid, events, period, clocks));
      } catch (error) {
        const why =
          error instanceof Unreadable
            ? error.reason
            : { en: 'its times cannot be read', zh: '读不出它的时间' };
        problems.push(why);
      }
    }
  }

  meetings.sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt));
  return { meetings, incomplete: problems.length > 0 ? leftOut(problems) : undefined };
}

function leftOut(problems: Reason[]): Reason {
  const each = (language: keyof Reason) => [...new Set(problems.map((why) => why[language]))];
  const count = problems.length === 1 ? 'an event was' : `${problems.length} events were`;
  return {
    en: asTitle(`${count} left out: ${each('en').join('; ')}`),
    zh: asTitle(`略去了 ${problems.length} 个日程：${each('zh').join('；')}`),
  };
}

function calendarsIn(text: string): ICAL.Component[] {
  if (!/^\s*BEGIN:VCALENDAR/i.test(text))
    throw new Unreadable({ en: 'the answer is not a calendar', zh: '返回的不是日历' });
  try {
    const parsed = ICAL.parse(text.trim()) as unknown[];
    const all = (typeof parsed[0] === 'string' ? [parsed] : parsed) as unknown[][];
    return all.map((calendar) => new ICAL.Component(calendar));
  } catch {
    throw new Unreadable({
      en: 'the calendar is cut short, or is not valid iCalendar',
      zh: '日历不完整，或不是有效的 iCalendar',
    });
  }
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
