import { toInstant } from '@onduty/kernel';
import { reparse, type Edit, type Occurrence } from '@onduty/language';
import { hasDate, isRepeat, retime, type When } from '@onduty/time';
import {
  newTimeFor,
  occurrenceAtHand,
  occurrencesAt,
  only,
  type Exception,
} from '../occurrences.js';
import { troubleWith } from './create.js';
import type { Exchange } from './exchange.js';
import { quote } from './render.js';
import type { Reminder } from './turn.js';

/** The occurrence of a repeat that an edit is for. Undefined if it is for the whole reminder. */
export function occurrenceMeant(
  talk: Exchange,
  edit: Edit,
  reminder: Reminder,
): Occurrence | undefined {
  const { recurrence } = reminder;
  if (!recurrence || !(edit.verb === 'move' || edit.verb === 'shift' || edit.verb === 'skip'))
    return undefined;
  const time = edit.verb === 'move' ? edit.time && reparse(edit.time) : undefined;
  if (time && (isRepeat(time.when) || time.when.except || time.when.from)) return undefined;
  if (edit.occurrence) return edit.occurrence;

  const { movedTo } = talk;
  if (movedTo !== undefined && recurrence.added?.includes(movedTo)) return { at: movedTo };
  // "Move the stand-up to 10 tomorrow" can only be for tomorrow's.
  if (!time?.when.clocks || !hasDate(time.when)) return undefined;
  const asWhole = retime(recurrence, time.when, talk.timeContext(time.said.saidAt));
  return asWhole.kind === 'unclear' && asWhole.why === 'unsupported'
    ? { time: time.said, byDay: true }
    : undefined;
}

/** Skips or moves it. What comes back is why a time must be asked for. */
export function editOccurrence(
  talk: Exchange,
  edit: Edit,
  reminder: Reminder,
  occurrence: Occurrence,
  sentAt: number,
): { because?: string } | undefined {
  const { ledger, wording } = talk;
  const subject = quote(reminder.description || wording.alarm());
  const meant = occurrencesMeant(talk, reminder, occurrence, sentAt);
  const [first, ...others] = meant;
  if (!first) {
    ledger.say(wording.occurrence.noneThen({ subject }));
  } else if (edit.verb === 'skip') {
    ledger.makeExceptions(reminder, meant);
  } else if (first.from !== first.to || others.length > 0) {
    ledger.say(wording.occurrence.severalThen({ subject }));
  } else {
    const moved = newTime(talk, edit, Date.parse(first.from), sentAt);
    if (typeof moved !== 'number') return moved;
    talk.movedTo = toInstant(moved);
    ledger.makeExceptions(reminder, [{ ...first, movedTo: talk.movedTo }]);
  }
  return undefined;
}

export function occurrencesMeant(
  talk: Exchange,
  reminder: Reminder,
  { time: said, next, byDay, at }: Occurrence,
  sentAt: number,
): Exception[] {
  if (at !== undefined) return [only(Date.parse(at))];
  if (!said) return [next ? only(reminder.dueAt) : occurrenceAtHand(reminder, sentAt)];
  const time = reparse(said);
  if (!time) return [];
  const when: When = byDay ? { ...time.when, clocks: undefined, dayPart: undefined } : time.when;
  return occurrencesAt(reminder, when, talk.timeContext(said.saidAt));
}

function newTime(
  talk: Exchange,
  edit: Edit,
  at: number,
  sentAt: number,
): number | { because?: string } {
  if (edit.verb === 'shift') {
    const moved = edit.byMs > 0 ? Math.max(at, sentAt) + edit.byMs : at + edit.byMs;
    return moved > sentAt ? moved : { because: talk.wording.trouble.past() };
  }
  const time = edit.verb === 'move' && edit.time && reparse(edit.time);
  if (!time) return {};
  const resolution = newTimeFor(at, time.when, talk.timeContext(time.said.saidAt));
  return resolution.kind === 'at' ? resolution.dueAt : { because: troubleWith(resolution, talk) };
}
