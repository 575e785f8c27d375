import { toInstant } from '@onduty/kernel';
import {
  asOnce,
  type Change,
  type Edit,
  type Occurrence,
  type ReminderRequest,
  type Time,
} from '@onduty/language';
import { hasDate, isRepeat, localTime, occurrencesFrom } from '@onduty/time';
import { occurrencesAt, only } from '../occurrences.js';
import type { Exchange } from './exchange.js';
import { occurrencesMeant } from './occurrence.js';
import { score, select, type Selection } from './select.js';
import type { Reminder } from './turn.js';

/**
 * "Skip tomorrow's run" and 「这次改到十点」 leave the rest of a repeat as it is. Undefined for a
 * request that is about whole reminders.
 */
export function forOneOccurrence(
  talk: Exchange,
  request: ReminderRequest<Change>,
): { edit: Edit; selection: Selection } | undefined {
  const { edit, target, skips, once, isNext, source } = request;
  const { time, soonest } = target;
  if (edit.verb !== 'cancel' && edit.verb !== 'move' && edit.verb !== 'shift') return undefined;
  const isMarked = skips ?? once ?? soonest;
  if (time ? !namesStretch(time, isMarked) : !isMarked) return undefined;

  const selection = time ? selectByTime(talk, request, time) : select(talk, request, source.about);
  const repeats = selection.reminders.filter(({ recurrence }) => recurrence);
  if (repeats.length === 0) return undefined;
  if (time && !isMarked && repeats.some((one) => isKnownByWeekday(talk, one, time)))
    return undefined;

  const occurrence: Occurrence = time
    ? { time: time.said }
    : { ...((isNext ?? soonest) && { next: true }) };
  return {
    edit: edit.verb === 'cancel' ? { verb: 'skip', occurrence } : { ...edit, occurrence },
    selection,
  };
}

/** "From tomorrow" and "on Fridays" are for good, and "the 3pm one" is a reminder's name. */
function namesStretch({ when }: Time, isMarked: boolean): boolean {
  if (isRepeat(when) || when.except || (when.from && !when.until)) return false;
  return isMarked || hasDate(when) || (when.until ?? when.lasting) !== undefined;
}

/** "The Friday one" may be all of a weekly repeat. */
function isKnownByWeekday(
  talk: Exchange,
  { dueAt, recurrence }: Reminder,
  { when }: Time,
): boolean {
  const { zone, calendar } = talk.situation;
  if (!when.weekdays || when.coming || hasDate({ ...when, weekdays: undefined })) return false;
  const weekdayOf = (at: number) => new Date(localTime(at, zone).date).getUTCDay();
  return new Set(occurrencesFrom(dueAt, recurrence, 3, calendar).map(weekdayOf)).size === 1;
}

function selectByTime(talk: Exchange, request: ReminderRequest<Change>, time: Time): Selection {
  const { target, skips, once, source } = request;
  const { topic, scope, except } = target;
  const named = talk.ledger.open().filter((one) => topic.length === 0 || score(topic, one) === 1);
  const context = talk.timeContext(time.said.saidAt);
  const falling = named.filter((one) => occurrencesAt(one, time.when, context).length > 0);
  const repeats = (falling.length > 0 ? falling : named).filter(({ recurrence }) => recurrence);
  // It is then told that it has no such occurrence, and not offered for cancelling.
  if (falling.length === 0) {
    const isMeant = repeats.length === 1 && (topic.length > 0 || (skips ?? once));
    return { reminders: isMeant ? repeats : [], sure: true };
  }
  if (except) {
    const kept = select(talk, { ...request, target: except }, source.about);
    const reminders = falling.filter(({ id }) => !kept.reminders.some((one) => one.id === id));
    return kept.sure && kept.reminders.length > 0
      ? { reminders, sure: true }
      : { reminders: falling, sure: false };
  }
  if (scope === 'all') return { reminders: falling, sure: true };

  const candidates = skips && repeats.length > 0 ? repeats : falling;
  const spokenOf = topic.length > 0 ? [] : talk.subjectOf(source);
  const atHand = candidates.filter(({ id }) => spokenOf.some((one) => one.id === id));
  const isAtHand =
    scope === 'those' ? atHand.length > 0 : atHand.length === 1 && atHand[0]?.recurrence;
  return isAtHand
    ? { reminders: atHand, sure: true }
    : { reminders: candidates, sure: candidates.length === 1 };
}

/** "Just this once", after a whole repeat was moved: it goes back, but for that occurrence. */
export function narrowLastMove(talk: Exchange, request: ReminderRequest): boolean {
  const { ledger } = talk;
  const once = asOnce(request);
  const [moved, ...others] = once ? talk.subjectOf(request.source) : [];
  const old = moved && others.length === 0 ? ledger.movedFrom(moved.id) : undefined;
  const { sentAt } = request.source;
  if (!moved || !old || old.dueAt <= sentAt) return false;

  const restored = { ...moved, ...old };
  const occurrence: Occurrence = once?.day ? { time: once.day.said } : { next: true };
  const [now] = occurrencesMeant(talk, moved, occurrence, sentAt);
  if (!now || now.from !== now.to) return false;
  const { date } = localTime(Date.parse(now.from), talk.situation.zone);
  const sameDay = { time: { text: date, saidAt: toInstant(sentAt) } };
  const [then = only(old.dueAt)] = occurrencesMeant(talk, restored, sameDay, sentAt);

  ledger.change(moved, { kind: 'move', dueAt: toInstant(old.dueAt), recurrence: old.recurrence });
  ledger.makeExceptions(restored, [{ ...only(Date.parse(then.from)), movedTo: now.from }]);
  talk.focus = [moved.id];
  talk.movedTo = now.from;
  return true;
}
