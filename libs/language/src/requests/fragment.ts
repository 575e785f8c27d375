import { asDescription } from './create.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { takeOnce, type Once } from './once.js';
import { Phrase } from './phrase.js';
import { readReference } from './reference.js';
import type { Reference, ReminderRequest, Time } from './request.js';
import { findTime, durationIn, onlyTime } from './times.js';

// The ways to read words that are no request by themselves. The dialogue knows which to try.

export function asTime(request: ReminderRequest, options: { answer: boolean }): Time | undefined {
  const { body, grammar, sentAt } = open(request);
  return onlyTime(body, grammar, sentAt, options);
}

export function asReference(request: ReminderRequest): Reference {
  const { body, grammar, sentAt } = open(request);
  return readReference(body, grammar, sentAt);
}

/** "Just this once", "only tomorrow", with nothing else. */
export function asOnce(request: ReminderRequest): Once | undefined {
  const { grammar, sentAt } = open(request);
  const once = takeOnce(request.phrase.trim(), grammar, sentAt);
  return once && withoutCourtesy(once.rest, grammar).isEmpty ? once : undefined;
}

/** The reminder that "not the first one" rules out. */
export function asRuledOut(request: ReminderRequest): Reference | undefined {
  const { body, grammar, sentAt } = open(request);
  const { negation } = grammar.reference;
  return body.has(negation) ? readReference(body.drop(negation), grammar, sentAt) : undefined;
}

/** The reminder that "but keep the gym one" spares. */
export function asKept(request: ReminderRequest): Reference | undefined {
  const { body, grammar, sentAt } = open(request);
  const { kept } = grammar.reference;
  return body.has(kept) ? readReference(body.cut(body.findAll(kept)), grammar, sentAt) : undefined;
}

/** How long before "remind me ten minutes before" asks for, in milliseconds. */
export function asNotice(request: ReminderRequest): number | undefined {
  const { body, grammar, sentAt } = open(request);
  const [, length] = grammar.create.ahead.exec(body.folded) ?? [];
  const time = length && onlyTime(Phrase.of(length), grammar, sentAt, { answer: true });
  return time ? durationIn(time) : undefined;
}

/** "Not on weekends", 「连续提醒三天」: it says how far a repeat goes, whatever its form. */
export function isLimit(request: ReminderRequest): boolean {
  const { except, lasting, count } = asTime(request, { answer: false })?.when ?? {};
  return (except ?? lasting ?? count) !== undefined;
}

/** "If it rains". */
export function isCondition(request: ReminderRequest): boolean {
  const { body, grammar } = open(request);
  return body.has(grammar.create.condition);
}

/** "Now", as the whole of an answer. */
export function isNow(request: ReminderRequest): boolean {
  const { grammar } = open(request);
  const { now } = grammar.relay;
  const rest = withoutCourtesy(request.phrase.drop(now), grammar);
  return request.phrase.has(now) && rest.dropOpening(grammar.answerPadding).isEmpty;
}

/** "And chase him until he confirms". */
export function asksToChaseThem(request: ReminderRequest): boolean {
  const { body, grammar } = open(request);
  return body.has(grammar.relay.until);
}

/** "No, 4". */
export function isCorrection(request: ReminderRequest): boolean {
  return request.phrase.trim().has(open(request).grammar.correction);
}

/** "And at 5 to leave", "tomorrow too": one more reminder, with the request left unsaid. */
export function asAddition(request: ReminderRequest): Details | undefined {
  const { addition } = open(request).grammar;
  const whole = request.phrase.trim();
  if (request.kind !== 'fragment' || !whole.has(addition)) return undefined;
  const marks = whole.findAll(addition);
  const details = asDetails({ ...request, phrase: whole.cut(marks) });
  // "See you tomorrow too" asks for nothing.
  return details.description === '' || marks[0]?.start === 0 ? details : undefined;
}

/** Whether the words are plainly the name of a reminder: "the Sam one". */
export function namesReminder(request: ReminderRequest): boolean {
  const { body, grammar } = open(request);
  return body.has(grammar.reference.naming);
}

export interface Details {
  description: string;
  time?: Time;
  /** Whether it opens as only a description does: "to call Sam". */
  marked: boolean;
  /** Where in the words the time stands. */
  timeAt?: 'start' | 'middle' | 'end';
}

/** The rest of a request for a reminder: "to call Sam at 3pm". */
export function asDetails(request: ReminderRequest): Details {
  const { body, grammar, sentAt } = open(request);
  const found = findTime(body, sentAt, { anchor: 0 });
  const rest = found?.rest ?? body;
  const opens = found?.spans[0]?.start === 0;
  const closes = found?.spans.at(-1)?.end === body.length;
  return {
    description: asDescription(rest, grammar),
    time: found?.time,
    marked: rest.has(grammar.create.purpose),
    timeAt: found && (opens ? 'start' : closes ? 'end' : 'middle'),
  };
}

function open({ phrase, source }: ReminderRequest) {
  const [grammar] = grammarsFor(phrase);
  return { body: withoutCourtesy(phrase, grammar), grammar, sentAt: source.sentAt };
}
