import type ICAL from 'ical.js';
import { textIn } from './parse.js';

/** What Outlook puts before the title, in its user's language, while the status stays CONFIRMED. */
const CALLED_OFF = new RegExp(
  `^(${[
    'cancell?ed( event)?|declined',
    '已取消|已拒绝|已拒絕|キャンセル(済み)?|취소됨',
    'abgesagt|abgelehnt|annulée?|refusée?|cancelad[oa]|annullat[oa]|geannuleerd|отменено',
  ].join('|')})\\s*[:：]`,
  'iu',
);

export function isCancelled(event: ICAL.Component): boolean {
  return /^\s*cancell?ed/i.test(textIn(event, 'status'));
}

/** Outlook also frees its time, so a meeting that is marked busy is on, whatever it is called. */
function isCalledOff(event: ICAL.Component): boolean {
  return CALLED_OFF.test(textIn(event, 'summary')) && !/opaque/i.test(textIn(event, 'transp'));
}

const addressIn = (text: string) =>
  text
    .replace(/^mailto:/i, '')
    .trim()
    .toLowerCase();

/**
 * Tells the events that are on, and that the calendar's owner has not declined. iCalendar has no
 * field for the owner, but servers name a calendar after them, or have their address in its URL.
 */
export function attendedIn(calendar: ICAL.Component, url: URL) {
  const names = ['x-wr-calname', 'x-owner', 'name'].map((name) => textIn(calendar, name));
  const inPath = url.pathname.replaceAll('%40', '@').split('/');
  const owner = new Set([...names, ...inPath.filter((part) => part.includes('@'))].map(addressIn));
  owner.delete('');

  const isDeclinedByOwner = (attendee: ICAL.Property) => {
    const parameter = (name: string) =>
      (attendee.getFirstParameter(name) as string | undefined) ?? '';
    const knownAs = [String(attendee.getFirstValue()), parameter('email'), parameter('cn')];
    return (
      /^declined$/i.test(parameter('partstat')) &&
      knownAs.some((name) => owner.has(addressIn(name)))
    );
  };
  return (event: ICAL.Component): boolean =>
    !isCancelled(event) &&
    !isCalledOff(event) &&
    !event.getAllProperties('attendee').some(isDeclinedByOwner);
}
