import { laterInDay, hasDate, isRepeat } from '@onduty/time';
import { asDetails, type Details } from './fragment.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { Phrase } from './phrase.js';
import { isBareOffset } from './plain.js';
import type { Create, Link, Relation, ReminderRequest, Time } from './request.js';
import { onlyTime } from './times.js';

/** "... and at 5 to Y": a second reminder that shares the first one's request. */
export function sibling(
  last: ReminderRequest<Create>,
  next: ReminderRequest,
  link: Link,
): Relation | undefined {
  const [lastTime] = last.times.slice(-1);
  const details = asDetails(next);
  const { description, time, timeAt } = details;
  if (!lastTime || !time || last.unread !== undefined) return undefined;
  // 「提前三天提醒我，20号交论文」 goes on to its event.
  if (isBareOffset(lastTime.when)) return undefined;
  // "Tomorrow remind Sam and Bob at 10" goes on with the names.
  if (last.colleagues && last.description === '' && timeAt !== 'start') return undefined;

  const endsInTime = last.phrase.trim().text.endsWith(lastTime.said.text.split(' ').at(-1) ?? '');
  // "On Monday and Friday at 9" is one list, which the time grammar reads whole.
  if (endsInTime && timeAt === 'start' && (description === '' || last.description === ''))
    return undefined;
  const reading = readingOf({ ...details, time }, next, link, endsInTime);
  if (reading === 'own text') return undefined;
  if (reading === 'unsure') return { last, next: asUnread(next) };

  const times = timesAfter(last, time);
  const second = { phrase: next.phrase, description: description || last.description, times };
  return {
    last: { ...last, description: last.description || description, again: 'no' },
    next: { ...last, ...second, again: 'no' },
  };
}

/** A second request with only an hour is on the day of the first. */
export function onSameDay(
  last: ReminderRequest<Create>,
  next: ReminderRequest<Create>,
): ReminderRequest {
  const [first, time] = [last.times.at(-1)?.when, next.times.at(-1)];
  if (first && time && countsFromFirst(next.phrase, time)) return asUnread(next);
  if (!first || !time || isRepeat(first) || isRepeat(time.when)) return next;
  const lacksDay = time.when.clocks !== undefined && !hasDate(time.when) && !time.when.offset;
  return lacksDay && hasDate(first) ? { ...next, times: timesAfter(last, time) } : next;
}

/** "And again ten minutes later" is not ten minutes from now. */
function countsFromFirst(phrase: Phrase, { when }: Time): boolean {
  return when.delay !== undefined && phrase.has(grammarsFor(phrase)[0].siblings.later);
}

function asUnread({ phrase, source, language }: ReminderRequest): ReminderRequest {
  const words = phrase.trim().text;
  return { kind: 'unread', words, wantsReminder: true, phrase, source, language };
}

function timesAfter({ times }: ReminderRequest<Create>, time: Time): Time[] {
  const when = laterInDay(times.at(-1)?.when ?? {}, time.when);
  return [...times.slice(-2), { ...time, when }];
}

function readingOf(
  { description, time, timeAt, marked }: Details & { time: Time },
  { phrase, source }: ReminderRequest,
  link: Link,
  lastEndsInTime: boolean,
): 'sibling' | 'own text' | 'unsure' {
  const [grammar] = grammarsFor(phrase);
  const { statement, errand, deadline } = grammar.siblings;
  const words = withoutCourtesy(phrase, grammar);
  if (countsFromFirst(phrase, time)) return 'unsure';
  if (description === '') {
    return link === 'conjunction' && !isRepeat(time.when) ? 'sibling' : 'own text';
  }
  // "April, June and September each year" goes on with the time.
  const own = Phrase.of(description);
  const isTime = onlyTime(own, grammar, source.sentAt, { answer: true }) !== undefined;
  if (!marked && (isTime || own.has(grammar.whole.modifier))) return 'own text';
  if (deadline.test(time.said.text) || (!marked && words.has(statement))) return 'own text';
  if (!(timeAt === 'start' || marked || (timeAt === 'end' && lastEndsInTime))) return 'own text';
  // 「两点提醒我出发，三点开会」 has the same form as two errands.
  if (marked || link === 'conjunction' || errand.test(description)) return 'sibling';
  return time.when.clocks ? 'unsure' : 'own text';
}
