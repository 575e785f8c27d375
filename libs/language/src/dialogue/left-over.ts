import { speaksOfReminders } from '../requests/plain.js';
import { isSpecific, type Change, type Request } from '../requests/request.js';
import { coverage, topicOf } from '../requests/topic.js';
import type { Conversation } from './conversation.js';
import { hasFired } from './ledger.js';
import { score, WEAK_MATCH, type Selection } from './select.js';

/** Whether a change could as well be about other work: "cancel the release", "is it done". */
export function mayMeanOtherWork(
  talk: Conversation,
  request: Request<Change>,
  { reminders }: Selection,
): boolean {
  const { target, source, answersDelivery } = request;
  if (speaksOfReminders(request)) return false;
  if (reminders.length === 0) return true;

  const subject = talk.subjectOf(source);
  if (!isSpecific(target)) {
    return subject.length === 0 && !(answersDelivery && reminders.some(hasFired));
  }
  if (target.positions.length > 0) return subject.length === 0 && talk.listed.length === 0;
  if (target.topic.length === 0) return false;

  return !reminders.some((reminder) => {
    if (score(target.topic, reminder) < 1) return false;
    // "The release" is too little of "write the release notes" to name it.
    const namesMost = coverage(topicOf(reminder.description), target.topic) >= WEAK_MATCH;
    const isAtHand = hasFired(reminder) || subject.some(({ id }) => id === reminder.id);
    return !request.tentative || namesMost || isAtHand;
  });
}
