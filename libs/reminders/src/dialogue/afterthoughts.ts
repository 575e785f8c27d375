import {
  asAddition,
  asksForMore,
  asNotice,
  asTime,
  timeOfDayOf,
  isCorrection,
  reparse,
  topicOf,
  type Create,
  type ReminderRequest,
} from '@onduty/language';
import { localTime } from '@onduty/time';
import { applyEdit } from './change.js';
import type { Exchange } from './exchange.js';
import { createOrAsk } from './create.js';
import { hasFallenDue, isOwn } from './ledger.js';
import type { Reminder } from './turn.js';

// Words that lean on the reminder just spoken of. Each function acts only if the words fit it.

/** For this long after a turn, its reminder can be corrected or added to without being named. */
const AFTERTHOUGHT_MS = 5 * 60_000;

/** A bare time, just after a reminder was set or delivered. */
export function afterthought(
  talk: Exchange,
  request: ReminderRequest,
): 'move' | 'snooze' | undefined {
  if (asAddition(request)) return undefined;
  // "No, 4" is an hour, unless there is a list for it to point into.
  const time = asTime(request, { answer: isCorrection(request) && !followsList(talk) });
  const reminders = time ? talk.subjectOf(request.source) : [];
  if (!time || reminders.length !== 1) return undefined;

  const verb = reminders.some(hasFallenDue) ? 'snooze' : 'move';
  if (verb === 'move' && !justSpokenOf(talk, request)) return undefined;
  applyEdit(talk, { verb, time: time.said }, reminders, request.source);
  return verb;
}

/** "Actually, remind me at 4 instead". */
export function correction(talk: Exchange, request: ReminderRequest<Create>): boolean {
  const { corrects, description, times, chase, again, source } = request;
  const time = times.at(-1);
  if (!corrects || !time || chase || again === 'said') return false;
  const reminder = justSpokenOf(talk, request);
  const forWhom = request.colleagues?.map((key) => talk.nameOf(key)).join();
  if (!reminder || reminder.colleague !== forWhom) return false;

  const isSameSubject = topicOf(description).join() === topicOf(reminder.description).join();
  if (description !== '' && !isSameSubject) return false;
  applyEdit(talk, { verb: 'move', time: time.said }, [reminder], source);
  return true;
}

/** "Remind me ten minutes before" brings the reminder just set forward. */
export function notice(talk: Exchange, request: ReminderRequest): boolean {
  const noticeMs = request.kind === 'create' && request.source.addressed && asNotice(request);
  const reminder = noticeMs ? justSpokenOf(talk, request) : undefined;
  if (!noticeMs || !reminder || !isOwn(reminder)) return false;
  applyEdit(talk, { verb: 'shift', byMs: -Math.round(noticeMs) }, [reminder], request.source);
  return true;
}

/** "And at 5 to leave" takes its day from the last reminder; "tomorrow too" its hour and words. */
export function addition(talk: Exchange, request: ReminderRequest): boolean {
  const { description, time, timeAt } = asAddition(request) ?? {};
  if (!time || (description && request.phrase.has(/\?\s*$/))) return false;
  if (talk.situation.hasModel && timeAt !== 'start' && asksForMore(request)) return false;
  const last = justSpokenOf(talk, request);
  if (!last || last.recurrence || !isOwn(last)) return false;

  const { zone } = talk.situation;
  const { date } = localTime(last.dueAt, zone);
  const sharesHour = !description && !time.when.dayPart;
  const text = sharesHour ? `${date}T${timeOfDayOf(last.dueAt, zone)}` : date;
  const shared = reparse({ text, saidAt: time.said.saidAt });
  createOrAsk(talk, {
    description: description || last.description,
    times: shared ? [shared, time] : [time],
    sourceEventId: request.source.eventId,
  });
  return true;
}

/** The one reminder, not yet due, that was set or changed a moment ago. */
function justSpokenOf(talk: Exchange, { source }: ReminderRequest): Reminder | undefined {
  const [reminder, ...others] = talk.subjectOf(source);
  if (!reminder || others.length > 0 || hasFallenDue(reminder)) return undefined;
  const isRecent = source.sentAt - talk.situation.dialogueAt < AFTERTHOUGHT_MS;
  const isFresh = isRecent || source.about.length > 0 || talk.ledger.draftOf(reminder.id);
  return isFresh ? reminder : undefined;
}

function followsList({ listed, situation }: Exchange): boolean {
  return listed.length > 0 && listed.join() === situation.dialogue.focus.join();
}
