import {
  coverage,
  isSpecific,
  speaksOfReminders,
  topicOf,
  type Change,
  type ReminderRequest,
} from '@onduty/language';
import type { Exchange } from './exchange.js';
import { hasFallenDue } from './ledger.js';
import { score, WEAK_MATCH, type Selection } from './select.js';

/** Whether a change could as well be about other work: "cancel the release", "is it done". */
export function mayMeanOtherWork(
  talk: Exchange,
  request: ReminderRequest<Change>,
  { reminders }: Selection,
): boolean {
  const { target, source, answersDelivery } = request;
  if (speaksOfReminders(request)) return false;
  if (reminders.length === 0) return true;

  const subject = talk.subjectOf(source);
  if (!isSpecific(target)) {
    return subject.length === 0 && !(answersDelivery && reminders.some(hasFallenDue));
  }
  if (target.positions.length > 0) return subject.length === 0 && talk.listed.length === 0;
  if (target.topic.length === 0) return false;

  return !reminders.some((reminder) => {
    if (score(target.topic, reminder) < 1) return false;
    // "The release" is too little of "write the release notes" to name it.
    const namesMost = coverage(topicOf(reminder.description), target.topic) >= WEAK_MATCH;
    const isAtHand = hasFallenDue(reminder) || subject.some(({ id }) => id === reminder.id);
    return !request.tentative || namesMost || isAtHand;
  });
}
