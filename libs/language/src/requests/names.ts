import type { Span } from '@onduty/time';
import { MAX_LISTED } from './edits.js';
import type { Grammar } from './grammar.js';
import { Phrase } from './phrase.js';
import type { Colleague } from './utterance.js';

const MENTION = /^ ?@?/;
const WITHIN_WORD = /^[\p{Script=Latin}\d](?:[\p{Script=Latin}\d_'-]|\.\w)/u;

/** The names that open a phrase, each with everyone who goes by it, and the words after them. */
export function takeNames(
  phrase: Phrase,
  colleagues: Colleague[],
  grammar: Grammar,
): { people: Colleague[][]; rest: Phrase } | undefined {
  let name = takeName(phrase, colleagues);
  if (!name) return undefined;

  const people = [name.candidates];
  while (people.length < MAX_LISTED) {
    const link: Span | undefined = name.rest.find(grammar.relay.and);
    const next: Name | undefined = link && takeName(name.rest.slice(link.end), colleagues);
    if (!next) break;
    people.push(next.candidates);
    name = next;
  }
  return { people, rest: name.rest };
}

/** A person's name, or else their key. */
export function colleagueName({ key, names }: Colleague): string {
  return names.find((name) => name !== key) ?? key;
}

interface Name {
  candidates: Colleague[];
  rest: Phrase;
}

/** The longest name wins, so "Sam Lee" is not "Sam". */
function takeName(phrase: Phrase, colleagues: Colleague[]): Name | undefined {
  const words = phrase.slice(phrase.find(MENTION)?.end ?? 0);
  const opens = (name: string) =>
    words.folded.startsWith(name) && !words.slice(name.length - 1).has(WITHIN_WORD);
  const matches = colleagues.map((colleague) => {
    const lengths = spellingsOf(colleague)
      .filter(opens)
      .map((name) => name.length);
    return { colleague, length: Math.max(0, ...lengths) };
  });

  const longest = Math.max(0, ...matches.map(({ length }) => length));
  if (longest === 0) return undefined;
  const candidates = matches.filter(({ length }) => length === longest);
  return { candidates: candidates.map(({ colleague }) => colleague), rest: words.slice(longest) };
}

/** "Sam Lee" also goes by "Sam". */
function spellingsOf({ key, names }: Colleague): string[] {
  return [key, ...names]
    .map((name) => Phrase.of(name).trim().folded.replace(MENTION, ''))
    .flatMap((name) => [name, name.replace(/ .*/, '')])
    .filter((name) => name !== '');
}
