import { MINUTE_MS, toInstant } from '@onduty/kernel';
import {
  timeOfDayOf,
  durationIn,
  MAX_LISTED,
  reparse,
  timeAfter,
  type Edit,
  type Occurrence,
  type Time,
  type Utterance,
} from '@onduty/language';
import { isRepeat, resolveWhen, retime, type Recurrence } from '@onduty/time';
import type { CommitmentChange } from '../changes.js';
import { idsOf, type Exchange } from './exchange.js';
import { createOrAsk, troubleWith } from './create.js';
import { editOccurrence, occurrenceMeant } from './occurrence.js';
import type { Selection } from './select.js';
import type { Reminder } from './turn.js';

const DEFAULT_SNOOZE_MS = 10 * MINUTE_MS;

/** A change, or the reason to ask for a time. */
type Outcome = CommitmentChange | { kind: 'needs-time'; because?: string };

export function changeOrAsk(
  talk: Exchange,
  edit: Edit,
  { reminders, sure }: Selection,
  source: Utterance,
): void {
  const { wording } = talk;
  if (sure) {
    applyEdit(talk, edit, reminders, source);
    return;
  }
  const hidden = reminders.length - MAX_LISTED;
  const candidates = idsOf(reminders.slice(0, MAX_LISTED));
  talk.ask(
    { kind: 'which', candidates, edit },
    hidden > 0 ? wording.notShown({ count: hidden }) : undefined,
  );
}

export function applyEdit(
  talk: Exchange,
  edit: Edit,
  reminders: Reminder[],
  source: Utterance,
): void {
  talk.focus = idsOf(reminders);
  const untimed: { id: string; because?: string; occurrence?: Occurrence }[] = [];

  for (const reminder of reminders) {
    if (edit.verb === 'reword') {
      talk.ledger.reword(reminder, edit.description);
      continue;
    }
    const occurrence = occurrenceMeant(talk, edit, reminder);
    if (occurrence) {
      const lacking = editOccurrence(talk, edit, reminder, occurrence, source.sentAt);
      if (lacking) untimed.push({ id: reminder.id, occurrence, ...lacking });
      continue;
    }
    if (reviseDraft(talk, edit, reminder)) continue;
    const outcome = outcomeOf(talk, edit, reminder, source.sentAt);
    if (outcome.kind === 'needs-time') untimed.push({ id: reminder.id, because: outcome.because });
    else talk.ledger.change(reminder, outcome);
  }
  if (untimed.length > 0) {
    const commitments = untimed.slice(0, MAX_LISTED).map(({ id }) => id);
    const { occurrence, because } = untimed[0] ?? {};
    talk.ask({ kind: 'move-to', commitments, ...(occurrence && { occurrence }) }, because);
  }
}

/** A reminder of this same burst is not changed, but asked for afresh. */
function reviseDraft(talk: Exchange, edit: Edit, { id }: Reminder): boolean {
  const draft = talk.ledger.draftOf(id);
  if (!draft) return false;
  if (edit.verb === 'cancel' || edit.verb === 'skip' || edit.verb === 'acknowledge') {
    talk.ledger.discard(id);
    talk.ledger.say(talk.wording.notSet());
    return true;
  }
  const time = edit.verb === 'move' && edit.time && reparse(edit.time);
  if (!time) return false;
  createOrAsk(talk, { ...draft, times: [...draft.times, time] }, { id });
  return true;
}

function outcomeOf(
  talk: Exchange,
  edit: Exclude<Edit, { verb: 'reword' }>,
  reminder: Reminder,
  sentAt: number,
): Outcome {
  switch (edit.verb) {
    case 'cancel':
    case 'acknowledge':
      return { kind: edit.verb };
    case 'skip':
      return { kind: 'cancel' };
    case 'chase':
      return { kind: 'chase', chase: edit.chase };
    case 'shift':
      return shift(talk, reminder, edit.byMs, sentAt);
    case 'move':
      return move(talk, reminder, edit.time && reparse(edit.time));
    case 'snooze':
      return snooze(talk, reminder, edit.time && reparse(edit.time), sentAt);
  }
}

function move(talk: Exchange, reminder: Reminder, time: Time | undefined): Outcome {
  if (!time) return { kind: 'needs-time' };
  const { zone } = talk.situation;
  const context = { ...talk.timeContext(time.said.saidAt), around: reminder.dueAt };
  const schedule = reminder.recurrence ?? (isRepeat(time.when) ? daily(reminder, zone) : undefined);
  const resolution = schedule
    ? retime(schedule, time.when, context)
    : resolveWhen(time.when, context);
  if (resolution.kind !== 'at')
    return { kind: 'needs-time', because: troubleWith(resolution, talk) };

  const { dueAt, recurrence } = resolution;
  return { kind: 'move', dueAt: toInstant(dueAt), ...(recurrence && { recurrence }) };
}

/** Lets a single reminder keep its time of day when it is made to repeat. */
function daily({ dueAt }: Reminder, zone: string): Recurrence {
  const times = [timeOfDayOf(dueAt, zone)];
  return { kind: 'calendar', zone, unit: 'day', every: 1, times, start: toInstant(dueAt) };
}

/** From when it is due or, if that has passed, from now. */
function shift(talk: Exchange, reminder: Reminder, byMs: number, sentAt: number): Outcome {
  if (byMs > 0 && talk.ledger.hadFired(reminder.id)) {
    return snooze(talk, reminder, timeAfter(byMs, sentAt), sentAt);
  }
  if (reminder.recurrence) return move(talk, reminder, timeAfter(byMs, sentAt));
  const dueAt = reminder.dueAt + byMs;
  if (dueAt <= sentAt) return { kind: 'needs-time', because: talk.wording.trouble.past() };
  return { kind: 'move', dueAt: toInstant(dueAt) };
}

function snooze(
  talk: Exchange,
  reminder: Reminder,
  time: Time | undefined,
  sentAt: number,
): Outcome {
  if (!talk.ledger.hadFired(reminder.id)) {
    // Snoozing what is not yet due must neither bring it forward nor rewrite a schedule.
    if (reminder.recurrence) return { kind: 'needs-time' };
    const durationMs = time ? durationIn(time) : DEFAULT_SNOOZE_MS;
    return durationMs ? shift(talk, reminder, durationMs, sentAt) : move(talk, reminder, time);
  }
  if (!time) return { kind: 'snooze', until: toInstant(sentAt + DEFAULT_SNOOZE_MS) };

  const resolution = resolveWhen(time.when, talk.timeContext(time.said.saidAt));
  if (resolution.kind !== 'at')
    return { kind: 'needs-time', because: troubleWith(resolution, talk) };
  if (resolution.recurrence) return move(talk, reminder, time);
  return { kind: 'snooze', until: toInstant(resolution.dueAt) };
}
