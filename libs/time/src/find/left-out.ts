import { clauseAround, clauseEnd, matches } from '../grammar/guards.js';
import { words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import { hasDate, hasTimeOfDay, isElapsed } from '../parts.js';
import type { Choice } from './choose.js';
import type { Expression } from './expressions.js';
import { describesSubject, fillsClause, isAttached, isInStatement } from './positions.js';
import { holds, isRead, isUnreadTime, type Reading } from './reading.js';
import { unreadLimit } from './unread-limits.js';
import { leadsToVerb, type Verb } from './verb.js';

/** Straight after a time, these go on with it. */
const continuation = words(`
  except|excluding|other than|apart from|only|or|through|throughout|during|outside|within|every|each|
  after that|thereafter|twice|alternate`);

/**
 * Words that bear on the chosen time and were not read as part of it, such as the end of "every day
 * except my birthday". A time that is set without them would be wrong.
 */
export function leftOut(
  tokens: Token[],
  { when, used, events = [] }: Choice,
  expressions: Expression[],
  verb: Verb | undefined,
): Extent | undefined {
  const read = [...used, ...events];
  const unused = expressions.filter(({ first }) => !read.some((one) => holds(one, first)));
  const reading = { tokens, when, used: read, unused, verb };
  const exceptions = expressions.filter((one) => one.endsInException && !unused.includes(one));
  const at =
    used.map(({ next }) => next).find((next) => goesOn(reading, next)) ??
    used
      .map((one) => cutOffBy(reading, one) ?? restOfClause(reading, one))
      .find((start) => start !== undefined) ??
    exceptions.map(({ next }) => next).find((next) => !endsException(reading, next)) ??
    unused.find((one) => isStray(reading, one))?.first ??
    (when.repeat || when.lasting
      ? unreadLimit(reading)
      : (unreadDay(reading) ?? unreadDays(reading)));
  return at === undefined ? undefined : unreadAround(reading, at);
}

function unreadAround(reading: Reading, at: number): Extent {
  const clause = clauseAround(reading.tokens, at);
  const ownsClause = reading.verb !== undefined && holds(clause, reading.verb.first);
  let [first, next] = [at, at + 1];
  while (!ownsClause && first > clause.first && !isRead(reading, first - 1)) first--;
  while (next < clause.next && !isRead(reading, next) && reading.tokens[next]?.text !== 'to')
    next++;
  return { first, next };
}

/** "Every day during term", 「提醒我春节后第二周」. */
function goesOn(reading: Reading, at: number): boolean {
  const { tokens, unused } = reading;
  if (isRead(reading, at) || unused.some(({ first }) => first === at)) return false;
  // "Tonight and the two nights after".
  if (tokens[at]?.text === 'and') return [1, 2, 3].some((step) => isUnreadTime(reading, at + step));
  if (reading.when.offset && tokens[at]?.text === 'each') return false;
  return (
    matches(continuation, tokens, at) || (tokens[at]?.kind === 'other' && isUnreadTime(reading, at))
  );
}

/** A time that runs on from an earlier clause has to be all of it: 「最后两个周六，十点提醒我」. */
function cutOffBy({ tokens, verb, when }: Reading, { first, next }: Extent): number | undefined {
  const clause = clauseAround(tokens, first);
  // With nothing after the verb, what came before is the reminder's text.
  const hasOwnText = verb !== undefined && first < verb.first && verb.next < tokens.length - 1;
  const runsOn = hasOwnText && next > clause.next && !when.offset;
  return runsOn && !fillsClause(tokens, { first, next: clause.next }) ? clause.first : undefined;
}

const condition = words('if|unless|in case|如果|要是');

/** So has one that stands in a later clause: "…, but don't start until March". */
function restOfClause(reading: Reading, { first, next }: Extent): number | undefined {
  const { tokens, verb, used, when } = reading;
  const clause = clauseAround(tokens, first);
  const isLater =
    verb !== undefined &&
    clause.first > verb.next + 1 &&
    used.some((one) => one.first < clause.first);
  if (
    !isLater ||
    !when.repeat ||
    isRead(reading, clause.first) ||
    matches(condition, tokens, clause.first)
  )
    return undefined;
  return fillsClause(tokens, { first, next: Math.max(next, clause.next) })
    ? undefined
    : clause.first;
}

const restOfRequest = words(`
  to|about|that|please|pls|thanks|thank|can you|could you|remind|ping|nudge|wake|chase|tell|send|give|
  brief|let me|summarise|summarize|check|都|其他|其它|其余|请|谢谢|提醒|叫|通知|告诉|给|发|帮|汇总`);

const carriesOn = words('and|or|in|on|if|when|和|还有|以及');

/** Any other word may narrow an exception ("Sundays in August") or add to it ("and my birthday"). */
function endsException(reading: Reading, at: number): boolean {
  const { tokens } = reading;
  if (at >= tokens.length || isRead(reading, at) || matches(restOfRequest, tokens, at)) return true;
  return matches(clauseEnd, tokens, at) && !matches(carriesOn, tokens, at + 1);
}

/** A time of its own, outside the words that the reminder is to say. */
function isStray({ tokens, when, verb }: Reading, expression: Expression): boolean {
  const { when: other, role, first } = expression;
  if (describesSubject(tokens, expression) || other.loose) return false;
  if (other.except) return !isInStatement(tokens, expression, verb);
  const clause = clauseAround(tokens, first);
  const isWithVerb = verb !== undefined && holds(clause, verb.first);

  if (expression.isLength) {
    if (role === 'for' && first === clause.first) return true;
    if (verb && leadsToVerb(tokens, expression.next, verb)) return true;
    // "At 9 to take the pills for 5 days" may be one reminder or five.
    const isDays = other.delay?.ms === 0 && matches(clauseEnd, tokens, expression.next);
    const couldBeDaily = !when.repeat && hasTimeOfDay(when) && !hasDate(when) && !isElapsed(when);
    const isOfRequest = role === 'for' || !isWithVerb;
    return isDays && isOfRequest && couldBeDaily && !isInStatement(tokens, expression, verb);
  }
  if (!verb || isWithVerb || isInStatement(tokens, expression, verb)) return false;

  const isDeadline = role === 'by' || (other.until !== undefined && role !== 'until');
  if (fillsClause(tokens, expression)) return !isDeadline;
  return (other.repeat ?? other.lasting ?? other.count) !== undefined && first > verb.first;
}

const someDays = words(
  'days|weekdays|workdays|weekends|mornings|evenings|nights|日子|工作日|调休|补班|期间|每',
);

/** 「上班的日子，七点提醒我」 is a repeat that has not been read as one. */
function unreadDays(reading: Reading): number | undefined {
  const { tokens, when, verb } = reading;
  if (!verb || hasDate(when) || isElapsed(when)) return undefined;
  const at = tokens
    .slice(0, verb.first)
    .findIndex((_, index) => matches(someDays, tokens, index) && !isRead(reading, index));
  return at < 0 ? undefined : at;
}

const DAY_WITHIN = 6;

/** In "to archive it on October's last business day, 4pm" the hour is only the end of the time. */
function unreadDay(reading: Reading): number | undefined {
  const { tokens, when, used, verb } = reading;
  const [time] = used;
  if (!time || !verb || hasDate(when) || isElapsed(when) || isAttached(time, verb, tokens))
    return undefined;
  const start = Math.max(verb.next, time.first - 2 * DAY_WITHIN);
  const on = tokens.findLastIndex(
    ({ text }, at) => at >= start && at < time.first && text === 'on',
  );
  const end = Math.min(time.first, on + 1 + DAY_WITHIN);
  return on >= 0 && tokens.slice(on, end).some((_, step) => isUnreadTime(reading, on + step))
    ? on
    : undefined;
}
