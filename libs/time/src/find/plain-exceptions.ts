import { after, atEnd, matches, mentions, notAfter } from '../grammar/guards.js';
import type { Phrase } from '../grammar/phrases.js';
import { either, longest, means, words } from '../grammar/rules.js';
import type { Token } from '../grammar/tokens.js';
import { hasDate } from '../parts.js';

const PAUSES = new Set(',.;:!?()。\n');
/** How far from "except" its date may begin, as in "except the very first Monday". */
const REACH = 3;

const opener = words('except|excluding|but not|other than|apart from|除了');
const shortOpener = means(true, notAfter('删|清|解|扫|消|移|去|拆'), words('除'));
const closer = words('除外');
const closed = after('外');
/** "This Sunday" means what "Sunday" does, everywhere but here. */
const justOne = words('this|coming|upcoming|这|本|今');
const restOfRequest = either(
  atEnd,
  words(`
    to|about|every|each|daily|please|pls|thanks|thank|can you|could you|remind|ping|nudge|wake|chase|
    tell|send|give|brief|let me|summarise|summarize|check|
    每|天天|都|其他|其它|其余|请|谢谢|提醒|叫|通知|告诉|给|发|帮|汇总`),
);

/**
 * Whether every exception is days of the week and no more. Whatever is not known to be something
 * else may narrow one ("Sundays in August") or add to it ("Sundays and holidays").
 */
export function areExceptionsPlain(tokens: Token[], phrases: Phrase[]): boolean {
  const isUnread = (at: number) => !phrases.some(({ first, next }) => first <= at && at < next);
  return (
    phrases.filter(isException).every((phrase) => standsAlone(phrase, tokens, phrases)) &&
    !tokens.some((_, at) => marksException(tokens, at, phrases) && isUnread(at))
  );
}

function isException({ role, closing }: Phrase): boolean {
  return role === 'except' || closing === 'except';
}

function standsAlone(exception: Phrase, tokens: Token[], phrases: Phrase[]): boolean {
  const { first, next, role } = exception;
  if (mentions(justOne, tokens.slice(first, next))) return false;
  // 「周日除外」 is open at its start.
  if (role !== 'except') {
    const start = beforePauses(tokens, first);
    const previous = phrases.find((phrase) => phrase.next === start);
    return previous ? isPartOfRepeat(previous) : start < first || first === 0;
  }
  if (matches(closed, tokens, next)) return true;

  const end = afterPauses(tokens, next);
  const following = phrases.find((phrase) => phrase.first === end);
  if (following && isClock(following)) return true;
  // "Except Friday to the 15th".
  const isRange = tokens[end]?.text === 'to' && isDateAt(phrases, end + 1);
  return !isRange && matches(restOfRequest, tokens, end);
}

/** "Every day except my birthday" is about the time, and "water all except the cactus" is not. */
function marksException(tokens: Token[], at: number, phrases: Phrase[]): boolean {
  if (matches(closer, tokens, at)) return true;
  const end = longest(opener, tokens, at)?.next;
  if (end === undefined) return matches(shortOpener, tokens, at) && isDateAt(phrases, at + 1);

  if (beforePauses(tokens, at) < at) return true;
  return phrases.some(
    ({ first, next, when }) =>
      next === at || (first >= end && first <= end + REACH && hasDate(when)),
  );
}

function isDateAt(phrases: Phrase[], at: number): boolean {
  return phrases.some(({ first, when }) => first === at && hasDate(when));
}

function isClock({ when, strength, role, closing = 'at' }: Phrase): boolean {
  const isMarked = role === 'at' || (role === undefined && strength === 'firm');
  return when.clocks !== undefined && isMarked && closing === 'at';
}

function isPartOfRepeat({ when, role, closing }: Phrase): boolean {
  const isBound = [role, closing].some((one) => one === 'from' || one === 'until');
  return isBound || (when.repeat ?? when.clocks) !== undefined;
}

function afterPauses(tokens: Token[], at: number): number {
  let end = at;
  while (PAUSES.has(tokens[end]?.text ?? '')) end++;
  return end;
}

function beforePauses(tokens: Token[], at: number): number {
  let start = at;
  while (PAUSES.has(tokens[start - 1]?.text ?? '')) start--;
  return start;
}
