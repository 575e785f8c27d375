import { tokenize, type Token } from './tokens.js';

export interface Match<T> {
  value: T;
  /** The index of the first token that was not used. */
  next: number;
}

/** A production. It returns every way in which it matches, so no choice is made too early. */
export interface Rule<T> {
  match: (tokens: Token[], at: number) => readonly Match<T>[];
  /** The tokens that it can begin with, so that `either` tries only the rules that may match. */
  starts: ReadonlySet<string>;
  canBeEmpty: boolean;
}

type ValuesOf<Rules> = { [K in keyof Rules]: Rules[K] extends Rule<infer T> ? T : never };

const NONE: readonly never[] = [];
const ANY_DIGITS = '<digits>';

/** Phrases and their meanings; `|` separates phrases that mean the same. */
export function table<const T>(meanings: Record<string, T>): Rule<T> {
  const byFirstToken = new Map<string, { rest: string[]; value: T }[]>();
  for (const [phrases, value] of Object.entries(meanings)) {
    for (const [first = '', ...rest] of spellingsOf(phrases)) {
      byFirstToken.set(first, [...(byFirstToken.get(first) ?? []), { rest, value }]);
    }
  }
  return {
    starts: new Set([...byFirstToken.keys()].map((text) => (/^\d/.test(text) ? ANY_DIGITS : text))),
    canBeEmpty: false,
    match: (tokens, at) =>
      byFirstToken
        .get(tokens[at]?.text ?? '')
        ?.filter(({ rest }) => spells(tokens, at + 1, rest))
        .map(({ rest, value }) => ({ value, next: at + 1 + rest.length })) ?? NONE,
  };
}

export function words(phrases: string): Rule<true> {
  return table({ [phrases]: true });
}

function spellingsOf(phrases: string): string[][] {
  return phrases.split('|').map((phrase) => tokenize(phrase.trim()).map((token) => token.text));
}

function spells(tokens: Token[], at: number, spelling: string[]): boolean {
  return spelling.every((text, index) => tokens[at + index]?.text === text);
}

/** A run of digits, as written. */
export const digits: Rule<string> = {
  starts: new Set([ANY_DIGITS]),
  canBeEmpty: false,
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
  const firstRequired = rules.findIndex((rule) => !rule.canBeEmpty);
  const leading = firstRequired < 0 ? rules : rules.slice(0, firstRequired + 1);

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
    starts: new Set(leading.flatMap((rule) => [...rule.starts])),
    canBeEmpty: firstRequired < 0,
    match: (tokens, at) => extend(tokens, at, [], []),
  };
}

/** A sequence that always means the same. */
export function means<const T>(value: T, ...rules: Rule<unknown>[]): Rule<T> {
  return sequence(rules, () => value);
}

export function either<T>(...rules: Rule<T>[]): Rule<T> {
  const starts = new Set(rules.flatMap((rule) => [...rule.starts]));
  const always = rules.filter((rule) => rule.canBeEmpty);
  const byStart = new Map(
    [...starts].map((key) => [
      key,
      rules.filter((rule) => rule.canBeEmpty || rule.starts.has(key)),
    ]),
  );
  return {
    starts,
    canBeEmpty: always.length > 0,
    match(tokens, at) {
      const token = tokens[at];
      const key = token?.kind === 'digits' ? ANY_DIGITS : (token?.text ?? '');
      let found: readonly Match<T>[] = NONE;
      for (const rule of byStart.get(key) ?? always) {
        const matches = rule.match(tokens, at);
        if (matches.length > 0) found = found.length > 0 ? [...found, ...matches] : matches;
      }
      return found;
    },
  };
}

export function optional<T>(rule: Rule<T>): Rule<T | undefined> {
  return {
    starts: rule.starts,
    canBeEmpty: true,
    match: (tokens, at) => [...rule.match(tokens, at), { value: undefined, next: at }],
  };
}

export function maybe(phrases: string): Rule<true | undefined> {
  return optional(words(phrases));
}

const MAX_LIST_LENGTH = 12;

/** `first`, then any number of `next`, each read as far as it goes. */
export function list<T>(first: Rule<T>, next: Rule<T>): Rule<T[]> {
  return {
    ...first,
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

/** Looks at the neighbours without using them. */
export function guard(holds: (tokens: Token[], at: number) => boolean): Rule<true> {
  return {
    starts: new Set(),
    canBeEmpty: true,
    match: (tokens, at) => (holds(tokens, at) ? [{ value: true, next: at }] : NONE),
  };
}

export function matches(rule: Rule<unknown>, tokens: Token[], at: number): boolean {
  return rule.match(tokens, at).length > 0;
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
  return guard((tokens, at) => spellings.some((one) => spells(tokens, at - one.length, one)));
}

export function notAfter(phrases: string): Rule<true> {
  return not(after(phrases));
}

export const glued = guard((tokens, at) => tokens[at]?.glued === true);

/** Punctuation with no space on either side, as in 3.30. */
export function tight(marks: string): Rule<true> {
  return means(true, glued, words(marks), glued);
}
