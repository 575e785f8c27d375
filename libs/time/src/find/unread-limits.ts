import { clauseAround, clauseEnd, matches, occursIn, notAfter } from '../grammar/guards.js';
import { either, longest, maybe, means, words } from '../grammar/rules.js';
import type { Extent } from '../grammar/tokens.js';
import { hasDate } from '../parts.js';
import { holds, isRead, isUnreadTime, type Reading } from './reading.js';

/** These narrow, end or vary a schedule when a time follows them. */
const limit = words(`
  except|excluding|skip|skipping|not|no|but|minus|bar|save|without|never|only|through|throughout|
  during|between|outside|starting|ending|stop|stopping|pause|unless|alternate|every|each|other than|
  apart from|again|repeat|instead|otherwise|除了|跳过|不含|不包括|只在|仅限|改成|改到|换成|再|连续`);

/** These do so whatever follows them. */
const firmLimit = either(
  means(true, notAfter('the|a|my|our|each|every'), words('till')),
  words(`
    until|as long as|so long as|but not|but only|just not|only when|only while|only during|
    while i|while we|while at|except when|except while|except if|except my|except on|except during|
    除外|直到|为止|就停|就不用|不用提醒|不提醒`),
  means(true, words('不用|不必|不需要|算了|跳过|暂停'), maybe('了|啦|吧'), clauseEnd),
);
const opensException = words('except|excluding|other than|apart from|skip|skipping|minus|除了|除');
/** 「每次两片」 says how much, and not when. */
const aMeasure = words('每次|每组|每人|每回');

/** How far after a limit its time may begin. */
const REACH = 4;
/** What lies further in is something pasted. */
const LONGEST_REQUEST = 300;

/**
 * Where a repeat is narrowed in words that were not read. There are too many ways to say so to list
 * them, so outside the request's own clause any unread day or length of days counts as one.
 */
export function unreadLimit(reading: Reading): number | undefined {
  const { tokens, verb } = reading;
  let clause: Extent = { first: 0, next: 0 };
  for (let at = 0; at < Math.min(tokens.length, LONGEST_REQUEST); at++) {
    if (at >= clause.next) clause = clauseAround(tokens, at);
    if (isRead(reading, at)) continue;
    if (matches(firmLimit, tokens, at)) return at;
    if (at === clause.first && matches(opensException, tokens, at)) return at;

    const isApart = verb !== undefined && !holds(clause, verb.first);
    if (isApart ? bearsOnRepeat(reading, clause, at) : limitsTimeAhead(reading, clause, at))
      return at;
  }
  return undefined;
}

/** An hour alone may be the subject's: "it's due at noon". */
function bearsOnRepeat(reading: Reading, clause: Extent, at: number): boolean {
  const { tokens, unused, when: own } = reading;
  if (!isUnreadTime(reading, at) || matches(aMeasure, tokens, at)) return false;
  const { when, isLength } = unused.find((one) => holds(one, at)) ?? {};
  if (!when || own.repeat?.unit === 'ms') return true;
  const isWithinDay = isLength
    ? when.delay?.ms !== 0
    : !hasDate(when) && !(when.repeat ?? when.lasting);
  return !isWithinDay || occursIn(limit, tokens.slice(clause.first, clause.next));
}

function limitsTimeAhead(reading: Reading, clause: Extent, at: number): boolean {
  const end = longest(limit, reading.tokens, at)?.next;
  if (end === undefined) return false;
  const length = Math.max(0, Math.min(REACH, clause.next - end));
  return Array.from({ length }, (_, step) => end + step).some((next) =>
    isUnreadTime(reading, next),
  );
}
