import {
  after,
  clauseAround,
  clauseEnd,
  clauseStart,
  matches,
  occursIn,
} from '../grammar/guards.js';
import { afterDeterminer, phraseEnd, reminderNoun } from '../grammar/neighbours.js';
import { longest, words } from '../grammar/rules.js';
import type { Extent, Token } from '../grammar/tokens.js';
import { followsVerb, leadsToVerb, type Verb } from './verb.js';

// Where a time stands in its sentence says whose time it is.

export function isAttached(expression: Extent, verb: Verb, tokens: Token[]): boolean {
  return leadsToVerb(tokens, expression.next, verb) || followsVerb(tokens, expression.first, verb);
}

const manner = words(
  'please|pls|thanks|but|just|then|and|and then|so|ok|请|请你|那|那就|你|麻烦|麻烦你|以后|吧|啊|哦|哈|就行|就好|即可',
);

/** Nothing else is in its clause. */
export function fillsClause(tokens: Token[], { first, next }: Extent): boolean {
  const clause = clauseAround(tokens, first);
  const opens = first === clause.first || longest(manner, tokens, clause.first)?.next === first;
  return opens && matches(clauseEnd, tokens, longest(manner, tokens, next)?.next ?? next);
}

const possessive = words("'s|的");

/** "The 3pm meeting", "Friday's table", 「周五的票」; but not "the 3pm reminder". */
export function describesSubject(tokens: Token[], { first, next }: Extent): boolean {
  const owned = longest(possessive, tokens, next)?.next;
  if (matches(reminderNoun, tokens, owned ?? next)) return false;
  if (owned !== undefined) return true;
  return matches(afterDeterminer, tokens, first) && !matches(phraseEnd, tokens, next);
}

const opensStatement = words(`
  that|whether|because|since|which|who|is|are|was|were|will|it's|there's|he's|she's|they're|we're|i'm|i'll|
  starts|begins|ends|opens|closes|leaves|arrives|因为`);
const subject = words('the|my|our|his|her|their|it|he|she|they|we|i');
const destination = after('to|into|about|re|regarding');

/** It belongs to something that the reminder says: "that we meet at 3", "to move it to Friday". */
export function isInStatement(tokens: Token[], { first }: Extent, verb: Verb | undefined): boolean {
  if (!verb || first < verb.next) return false;
  const start = Math.max(verb.next, clauseAround(tokens, first).first);
  if (matches(clauseStart, tokens, first)) return false;
  if (start > verb.next + 1 && matches(subject, tokens, start)) return true;
  return (
    occursIn(opensStatement, tokens.slice(start, first)) ||
    (first > start + 1 && matches(destination, tokens, first))
  );
}
