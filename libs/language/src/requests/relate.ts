import { isRepeat } from '@onduty/time';
import {
  asDetails,
  asKept,
  asOnce,
  asksToChaseThem,
  asReference,
  asTime,
  isCondition,
  isCorrection,
  isLimit,
  namesReminder,
} from './fragment.js';
import type { Phrase } from './phrase.js';
import { asksForMore, isBareOffset, opensNewSubject } from './plain.js';
import {
  isLoose,
  isSpecific,
  type Create,
  type Link,
  type Relation,
  type ReminderRequest,
} from './request.js';
import { isClosedQuote } from './reword.js';
import { onSameDay, sibling } from './siblings.js';
import { isRemark } from './unread.js';

/** A longer clause is not read again for every piece that follows it. */
export const LONGEST_REREAD = 400;

export function relate(last: ReminderRequest, next: ReminderRequest, link: Link): Relation {
  if (last.kind === 'change' && last.edit.verb === 'reword') {
    const isOpen = link !== 'stop' && !isClosedQuote(last.phrase);
    return isOpen && isLoose(next) ? 'continues' : 'separate';
  }
  if (last.kind === 'change' && asOnce(next)) return 'continues';
  if (next.kind === 'change' && asOnce(last)) return 'continues';

  const limit = next.kind === 'create' && last.kind !== 'create' && isLimit(last);
  if (limit) {
    // 「周末不用提醒」 would make a cancellation of the two together.
    const time = last.kind === 'change' ? asTime(last, { answer: false }) : undefined;
    return time ? { last: { ...next, times: [...next.times, time] } } : 'continues';
  }
  if (last.kind === 'create') return isLimit(next) ? 'continues' : relateToCreate(last, next, link);

  if (next.kind === 'create' && isLoose(last)) {
    // "I have a meeting at 3, remind me": what the request lacks came before it.
    const lacksPart = next.description === '' || next.times.every(({ when }) => isBareOffset(when));
    const isTime = asTime(last, { answer: false }) !== undefined;
    if (next.colleagues) return isTime ? 'continues' : 'separate';
    const isContext = (last.kind === 'fragment' || isCondition(last)) && link === 'comma';
    return lacksPart || isTime || isContext ? 'continues' : 'separate';
  }
  if (last.kind === 'fragment' && next.kind === 'change') {
    if (link === 'comma' && isCondition(last)) return { last: { ...last, kind: 'on-condition' } };
    // 「除了周报，都取消」.
    if (next.target.scope !== 'one' && link === 'comma') return 'continues';
    // "The Sam one, cancel it".
    if (isSpecific(next.target) || !namesReminder(last)) return 'separate';
    return { last, next: { ...next, target: asReference(last) } };
  }
  if (next.kind !== 'fragment') return 'separate';
  if (['fragment', 'remind-another', 'namesakes'].includes(last.kind)) return 'continues';
  if (last.kind !== 'change' && last.kind !== 'list') return 'separate';

  // "Cancel them all, except the gym one".
  const except = last.kind === 'change' && last.target.scope !== 'one' && asKept(next);
  if (except) return { last: { ...last, target: { ...last.target, except } } };

  // "Cancel 1, 3", "cancel the gym one and the Sam one", but "cancel that, I went already".
  const { positions } = asReference(next);
  if (last.kind === 'change' && link !== 'stop' && positions.length > 0) return 'continues';
  if (last.kind === 'change' && link !== 'stop' && namesReminder(next) && isSpecific(last.target)) {
    return { last, next: { ...last, target: asReference(next) } };
  }
  if (link === 'conjunction' || asTime(next, { answer: false })) return 'continues';
  return link === 'comma' && isRemark(next, last) ? 'aside' : 'separate';
}

/** "Also, why did sales drop?" is no part of a reminder's text, whoever is to answer it. */
export function asksAnotherThing(
  last: ReminderRequest,
  next: ReminderRequest,
  link: Link,
): boolean {
  if (last.kind !== 'create' || last.description === '' || link !== 'stop') return false;
  return isLoose(next) && next.phrase.has(/\?\s*$/) && !asTime(next, { answer: false });
}

/** Whether one of two pieces is for a model. `linked` is the later one with what sets it off. */
export function changesSubject(
  last: ReminderRequest,
  next: ReminderRequest,
  link: Link,
  linked: Phrase,
): boolean {
  if (isLoose(last)) return next.kind === 'create' && next.description !== '' && asksForMore(last);
  if (!isLoose(next) || asTime(next, { answer: false })) return false;
  if (last.kind !== 'create') return asksForMore(next);

  const { marked, timeAt } = asDetails(next);
  if (last.description === '' || marked) return false;
  if (asksForMore(next) && link === 'stop') return true;
  if (timeAt === 'start') return false;
  // "Can you remind me to call Sam and check the order?" is one question.
  return (
    opensNewSubject(linked) || (link === 'comma' && asksForMore(next) && next.phrase.has(/\?$/))
  );
}

function relateToCreate(
  last: ReminderRequest<Create>,
  next: ReminderRequest,
  link: Link,
): Relation {
  const isRelay = next.kind === 'create' && next.colleagues !== undefined;
  if (isRelay || next.kind === 'namesakes') {
    // In "remind me to book a room and remind Sam to come", the speaker does the reminding.
    const hasTime = next.kind === 'create' && (next.times.length > 0 || next.atOnce === true);
    return last.colleagues || hasTime || link === 'stop' ? 'separate' : 'continues';
  }
  if (last.colleagues && asksToChaseThem(next)) return 'continues';
  // "Remind Sam at 3 to pay and remind Zed to sign" must not send Zed's part to Sam.
  if (last.colleagues && next.kind === 'remind-another') return 'separate';
  if (last.colleagues && next.kind === 'create') return 'separate';
  if (isLoose(next)) {
    const isShort = last.phrase.length <= LONGEST_REREAD;
    return (isShort ? sibling(last, next, link) : undefined) ?? 'continues';
  }
  if (next.kind === 'create') {
    // 「设个闹钟，七点叫我」 is one request.
    const isOne = last.times.length === 0 && (last.description === '' || next.description === '');
    const onlyNames = last.description === '' && next.times.length === 0;
    // 「…，提醒三个月就够」 says more of the first.
    const isMore = link === 'comma' && next.phrase.has(/^提醒(?!我)/);
    if (isOne || onlyNames || isMore) return 'continues';
    return link === 'stop' || next.corrects ? 'separate' : { last, next: onSameDay(last, next) };
  }
  if (next.kind === 'change' && next.edit.verb === 'chase') return 'continues';
  // 「每天…，周日那天就不用提醒」 limits the repeat, in words that the time grammar has to judge.
  const spares = next.kind === 'change' && next.edit.verb === 'cancel' && next.answersDelivery;
  if (spares && last.times.some(({ when }) => isRepeat(when))) return 'continues';
  if (link === 'stop' || next.kind === 'list' || next.kind === 'thanks') return 'separate';

  // In "remind me to call the gym and cancel it", the command is the reminder's own.
  const takesBack = isCorrection(next) || next.kind === 'never-mind';
  const isCommand =
    next.kind === 'change' &&
    next.target.scope === 'one' &&
    (namesReminder(next) || next.target.positions.length > 0);
  return takesBack || isCommand ? 'separate' : 'continues';
}
