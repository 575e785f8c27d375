import { EMPTY, keyOf } from './openings.js';
import { NONE, means, spellingsOf, spells, words, type Rule } from './rules.js';
import type { Token } from './tokens.js';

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
export function mentions(rule: Rule<unknown>, tokens: Token[]): boolean {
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
export const glued = guard((tokens, at) => tokens[at]?.glued === true);

/** Punctuation with no space on either side, as in 3.30. */
export function tight(marks: string): Rule<true> {
  return means(true, glued, words(marks), glued);
}
