import type { Token } from './tokens.js';

/** The first two tokens that a rule can match, so that `either` tries only the rules that may. */
export interface Opening {
  first: ReadonlySet<string>;
  second: ReadonlySet<string>;
  canBeEmpty: boolean;
  canBeOneToken: boolean;
}

export const EMPTY: Opening = {
  first: new Set(),
  second: new Set(),
  canBeEmpty: true,
  canBeOneToken: false,
};

const ANY_DIGITS = '<digits>';

export function keyOf(token: Token | undefined): string {
  return token?.kind === 'digits' ? ANY_DIGITS : (token?.text ?? '');
}

export function openingOf(phrases: Token[][]): Opening {
  return {
    first: new Set(phrases.map(([first]) => keyOf(first))),
    second: new Set(phrases.flatMap(([, second]) => (second ? [keyOf(second)] : []))),
    canBeEmpty: false,
    canBeOneToken: phrases.some((phrase) => phrase.length === 1),
  };
}

export function anyOpening(openings: Opening[]): Opening {
  return {
    first: new Set(openings.flatMap(({ first }) => [...first])),
    second: new Set(openings.flatMap(({ second }) => [...second])),
    canBeEmpty: openings.some(({ canBeEmpty }) => canBeEmpty),
    canBeOneToken: openings.some(({ canBeOneToken }) => canBeOneToken),
  };
}

export function followedBy(a: Opening, b: Opening): Opening {
  if (!a.canBeEmpty && !a.canBeOneToken) return a;
  return {
    first: a.canBeEmpty ? new Set([...a.first, ...b.first]) : a.first,
    second: new Set([
      ...a.second,
      ...(a.canBeOneToken ? b.first : []),
      ...(a.canBeEmpty ? b.second : []),
    ]),
    canBeEmpty: a.canBeEmpty && b.canBeEmpty,
    canBeOneToken: (a.canBeOneToken && b.canBeEmpty) || (a.canBeEmpty && b.canBeOneToken),
  };
}

export function allowsSecond(opening: Opening, key: string): boolean {
  return opening.canBeEmpty || opening.canBeOneToken || opening.second.has(key);
}
