import { toInstant } from '@onduty/kernel';
import type { Change, ReminderRequest, Time } from '@onduty/language';
import { isRepeat, localTime, occurrencesFrom } from '@onduty/time';
import { applyEdit } from './change.js';
import type { Exchange } from './exchange.js';
import { covers, score } from './select.js';
import type { Reminder } from './turn.js';

/** How far a repeat is followed to find the days that are meant. */
const OCCURRENCES_CHECKED = 400;

/** "Skip tomorrow's gym reminder" and 「明天不用提醒我跑步了」 leave the rest of a repeat as it is. */
export function skip(talk: Exchange, request: ReminderRequest<Change>): boolean {
  const { edit, target, skips, answersDelivery, source } = request;
  const { time, topic } = target;
  if (edit.verb !== 'cancel' || !(skips ?? (answersDelivery && time))) return false;
  if (time && (isRepeat(time.when) || time.when.from)) return false;

  const named = talk.ledger.open().filter((one) => topic.length === 0 || score(topic, one) === 1);
  const meant = time || topic.length > 0 ? named : talk.subjectOf(source);
  const falling = meant
    .map((reminder) => ({ reminder, dates: datesOf(talk, reminder, time) }))
    .filter(({ dates }) => dates.length > 0);
  const [only, ...others] = falling;
  if (only?.reminder.recurrence?.kind !== 'calendar' || others.length > 0) {
    const wouldEndRepeat = skips === true && meant.some(({ recurrence }) => recurrence);
    if (wouldEndRepeat) talk.decline(talk.wording.cannotSkip());
    return wouldEndRepeat;
  }

  const text = `except ${[...new Set([only.dates[0], only.dates.at(-1)])].join(' to ')}`;
  const said = { text, saidAt: toInstant(source.sentAt) };
  applyEdit(talk, { verb: 'move', time: said }, [only.reminder], source);
  return true;
}

/** The dates on which it falls within that time, or else its next. */
function datesOf(talk: Exchange, { dueAt, recurrence }: Reminder, time: Time | undefined) {
  const { zone, calendar } = talk.situation;
  const instants = time
    ? occurrencesFrom(dueAt, recurrence, OCCURRENCES_CHECKED, calendar).filter((instant) =>
        covers(talk, time, instant),
      )
    : [dueAt];
  return instants.map((instant) => localTime(instant, zone).date);
}
