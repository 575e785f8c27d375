import { EMPTY, keyOf } from './openings.js';
import { NONE, means, spellingsOf, spells, words, type Rule } from './rules.js';
import type { Extent, Token } from './tokens.js';

/** Looks at the neighbours without using them. */
export function guard(holds: (tokens: Token[], at: number) => boolean): Rule<true> {
  return {
    opening: EMPTY,
    match: (tokens, at) => (holds(tokens, at) ? [{ value: true, next: at }] : NONE),
  };
}

export function matches(rule: Rule<unknown>, tokens: Token[], at: number): boolean {
  return rule.match(tokens, at).length > 0;
}

/** Whether the rule matches anywhere. */
export function occursIn(rule: Rule<unknown>, tokens: Token[]): boolean {
  return tokens.some(
    (token, at) => rule.opening.first.has(keyOf(token)) && matches(rule, tokens, at),
  );
}

export function not(rule: Rule<unknown>): Rule<true> {
  return guard((tokens, at) => !matches(rule, tokens, at));
}

export function before(rule: Rule<unknown>): Rule<true> {
  return guard((tokens, at) => matches(rule, tokens, at));
}

export function notBefore(phrases: string): Rule<true> {
  return not(words(phrases));
}

export function after(phrases: string): Rule<true> {
  const spellings = spellingsOf(phrases);
  const lastTokens = new Set(spellings.map((one) => one.at(-1)));
  return guard(
    (tokens, at) =>
      lastTokens.has(tokens[at - 1]?.text) &&
      spellings.some((one) => spells(tokens, at - one.length, one)),
  );
}

export function notAfter(phrases: string): Rule<true> {
  return not(after(phrases));
}

export const atStart = guard((_, at) => at === 0);
export const atEnd = guard((tokens, at) => at === tokens.length);
export const clauseStart = guard((tokens, at) => at === 0 || isPause(tokens, at - 1));
export const clauseEnd = guard((tokens, at) => at >= tokens.length || isPause(tokens, at));
export const glued = guard((tokens, at) => tokens[at]?.glued === true);

const PAUSES = new Set(',.;:!?()。\n');

/** The marks in "3:30", "v1.2" and "9-5" are none. */
function isPause(tokens: Token[], at: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (token?.text === '-')
    return (
      next?.text === '-' || previous?.text === '-' || (!token.glued && previous?.kind !== 'digits')
    );
  if (!token || !PAUSES.has(token.text)) return false;
  const isWithinWord =
    token.glued && next?.glued && next.kind !== 'other' && previous?.kind !== 'other';
  return !(isWithinWord && '.:'.includes(token.text));
}

/** For each token, and for the end. A text with many times asks for each of them. */
const knownClauses = new WeakMap<Token[], Extent[]>();

/** The tokens between the pauses on either side of `at`. */
export function clauseAround(tokens: Token[], at: number): Extent {
  const clauses = knownClauses.get(tokens) ?? clausesOf(tokens);
  knownClauses.set(tokens, clauses);
  return clauses[at] ?? { first: at, next: at };
}

function clausesOf(tokens: Token[]): Extent[] {
  const clauses: Extent[] = [];
  for (let next = 0; next <= tokens.length; next++) {
    if (next < tokens.length && !isPause(tokens, next)) continue;
    const clause = { first: clauses.length, next };
    while (clauses.length <= next) clauses.push(clause);
  }
  return clauses;
}

/** Punctuation with no space on either side, as in 3.30. */
export function tight(marks: string): Rule<true> {
  return means(true, glued, words(marks), glued);
}
