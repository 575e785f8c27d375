import {
  allowsSecond,
  anyOpening,
  followedBy,
  keyOf,
  openingOf,
  type Opening,
} from './openings.js';
import { tokenize, type Token } from './tokens.js';

export interface Match<T> {
  value: T;
  /** The index of the first token that was not used. */
  next: number;
}

/** A production. It returns every way in which it matches, so no choice is made too early. */
export interface Rule<T> {
  match: (tokens: Token[], at: number) => readonly Match<T>[];
  opening: Opening;
}

type ValuesOf<Rules> = { [K in keyof Rules]: Rules[K] extends Rule<infer T> ? T : never };

export const NONE: readonly never[] = [];

/** Phrases and their meanings; `|` separates phrases that mean the same. */
export function table<const T>(meanings: Record<string, T>): Rule<T> {
  const byFirstToken = new Map<string, { rest: string[]; value: T }[]>();
  for (const [phrases, value] of Object.entries(meanings)) {
    for (const [first = '', ...rest] of spellingsOf(phrases)) {
      byFirstToken.set(first, [...(byFirstToken.get(first) ?? []), { rest, value }]);
    }
  }
  return {
    opening: openingOf(Object.keys(meanings).flatMap(phrasesOf)),
    match(tokens, at) {
      let found: readonly Match<T>[] = NONE;
      for (const { rest, value } of byFirstToken.get(tokens[at]?.text ?? '') ?? NONE) {
        if (spells(tokens, at + 1, rest)) found = [...found, { value, next: at + 1 + rest.length }];
      }
      return found;
    },
  };
}

export function words(phrases: string): Rule<true> {
  return table({ [phrases]: true });
}

function phrasesOf(phrases: string): Token[][] {
  return phrases.split('|').map((phrase) => tokenize(phrase.trim()));
}

export function spellingsOf(phrases: string): string[][] {
  return phrasesOf(phrases).map((phrase) => phrase.map((token) => token.text));
}

export function spells(tokens: Token[], at: number, spelling: string[]): boolean {
  return spelling.every((text, index) => tokens[at + index]?.text === text);
}

/** A run of digits, as written. */
export const digits: Rule<string> = {
  opening: openingOf(phrasesOf('0')),
  match(tokens, at) {
    const token = tokens[at];
    return token?.kind === 'digits' ? [{ value: token.text, next: at + 1 }] : NONE;
  },
};

/** Changes a rule's meaning. To return undefined is to refuse the match. */
export function map<T, U>(rule: Rule<T>, build: (value: T) => U | undefined): Rule<U> {
  return {
    ...rule,
    match(tokens, at) {
      const matches = rule.match(tokens, at);
      if (matches.length === 0) return NONE;
      const built: Match<U>[] = [];
      for (const match of matches) {
        const value = build(match.value);
        if (value !== undefined) built.push({ value, next: match.next });
      }
      return built;
    },
  };
}

/** One after another. `build` gets their meanings, and refuses the match by returning undefined. */
export function sequence<const Rules extends readonly Rule<unknown>[], T>(
  rules: Rules,
  build: (values: ValuesOf<Rules>) => T | undefined,
): Rule<T> {
  function extend(tokens: Token[], at: number, values: unknown[], found: Match<T>[]): Match<T>[] {
    const rule = rules[values.length];
    if (!rule) {
      const value = build(values as ValuesOf<Rules>);
      if (value !== undefined) found.push({ value, next: at });
      return found;
    }
    for (const match of rule.match(tokens, at)) {
      values.push(match.value);
      extend(tokens, match.next, values, found);
      values.pop();
    }
    return found;
  }

  return {
    opening: rules.map((rule) => rule.opening).reduce(followedBy),
    match: (tokens, at) => extend(tokens, at, [], []),
  };
}

/** A sequence that always means the same. */
export function means<const T>(value: T, ...rules: Rule<unknown>[]): Rule<T> {
  return sequence(rules, () => value);
}

export function either<T>(...rules: Rule<T>[]): Rule<T> {
  const always = rules.filter((rule) => rule.opening.canBeEmpty);
  const opening = anyOpening(rules.map((rule) => rule.opening));
  const byStart = new Map(
    [...opening.first].map((key) => [
      key,
      rules.filter(({ opening }) => opening.canBeEmpty || opening.first.has(key)),
    ]),
  );
  return {
    opening,
    match: rememberingLast((tokens, at) => {
      let found: readonly Match<T>[] = NONE;
      const second = keyOf(tokens[at + 1]);
      for (const rule of byStart.get(keyOf(tokens[at])) ?? always) {
        if (!allowsSecond(rule.opening, second)) continue;
        const matches = rule.match(tokens, at);
        if (matches.length > 0) found = found.length > 0 ? [...found, ...matches] : matches;
      }
      return found;
    }),
  };
}

/** Dozens of productions ask in turn for the number at the same token. */
function rememberingLast<T>(match: Rule<T>['match']): Rule<T>['match'] {
  let lastToken: Token | undefined;
  let lastFound: readonly Match<T>[] = NONE;
  return (tokens, at) => {
    const token = tokens[at];
    if (token === undefined || token !== lastToken) {
      lastFound = match(tokens, at);
      lastToken = token;
    }
    return lastFound;
  };
}

export function optional<T>(rule: Rule<T>): Rule<T | undefined> {
  return {
    opening: { ...rule.opening, canBeEmpty: true },
    match(tokens, at) {
      const found = rule.match(tokens, at);
      const skipped = { value: undefined, next: at };
      return found.length > 0 ? [...found, skipped] : [skipped];
    },
  };
}

export function maybe(phrases: string): Rule<true | undefined> {
  return optional(words(phrases));
}

const MAX_LIST_LENGTH = 12;

/** `first`, then any number of `next`, each read as far as it goes. */
export function list<T>(first: Rule<T>, next: Rule<T>): Rule<T[]> {
  return {
    opening: followedBy(first.opening, { ...next.opening, canBeEmpty: true }),
    match(tokens, at) {
      const found = first.match(tokens, at).map((one) => ({ value: [one.value], next: one.next }));
      let last = furthest(found);
      while (last && last.value.length < MAX_LIST_LENGTH) {
        const item = longest(next, tokens, last.next);
        if (!item) break;
        last = { value: [...last.value, item.value], next: item.next };
        found.push(last);
      }
      return found;
    },
  };
}

/** The match that uses the most tokens; of equals, the one whose rule is listed first. */
export function longest<T>(rule: Rule<T>, tokens: Token[], at: number): Match<T> | undefined {
  return furthest(rule.match(tokens, at));
}

function furthest<T>(matches: readonly Match<T>[]): Match<T> | undefined {
  let best: Match<T> | undefined;
  for (const match of matches) if (!best || match.next > best.next) best = match;
  return best;
}
