import { isSpecific, MAX_LISTED, type Reference, type Time } from '@onduty/language';
import { nextOccurrence } from '@onduty/time';
import { idsOf, type Exchange } from './exchange.js';
import { renderList } from './render.js';
import { covers, score, WEAK_MATCH } from './select.js';
import type { Reminder } from './turn.js';

/** How far a repeat is followed to see whether it falls in the time asked about. */
const OCCURRENCES_CHECKED = 16;

export function list(talk: Exchange, filter: Reference): void {
  const { ledger, wording } = talk;
  const open = ledger.open();
  talk.movedTo = undefined;
  if (open.length === 0) {
    ledger.say(wording.noReminders());
    talk.listed = talk.focus = [];
    return;
  }

  const matches = matching(talk, filter, open);
  const shown = matches.length > 0 ? matches : open;
  const filtered = matches.length > 0 ? wording.matching() : wording.noneMatch();
  ledger.say(renderList(isSpecific(filter) ? filtered : wording.yourReminders(), shown, talk));
  talk.listed = talk.focus = idsOf(shown.slice(0, MAX_LISTED));
}

function matching(talk: Exchange, filter: Reference, open: Reminder[]): Reminder[] {
  const { topic, time, soonest } = filter;
  const matches = open
    .filter((reminder) => topic.length === 0 || score(topic, reminder) >= WEAK_MATCH)
    .flatMap((reminder) => (time ? occurrenceWithin(talk, time, reminder) : [reminder]))
    .sort((a, b) => a.dueAt - b.dueAt);
  return soonest ? matches.filter(({ status }) => status === 'pending').slice(0, 1) : matches;
}

function occurrenceWithin(talk: Exchange, time: Time, reminder: Reminder): Reminder[] {
  let dueAt: number | undefined = reminder.dueAt;
  for (let checked = 0; dueAt !== undefined && checked < OCCURRENCES_CHECKED; checked++) {
    if (covers(talk, time, dueAt)) return [{ ...reminder, dueAt }];
    dueAt =
      reminder.recurrence && nextOccurrence(reminder.recurrence, dueAt, talk.situation.calendar);
  }
  return [];
}
