import { normalize, type Phrase } from '../requests/phrase.js';
import type { RoutineGrammar } from './grammar.js';
import { namesPlace, placesIn } from './places.js';
import type { ControlRequest } from './request.js';
import { wholeTime } from './timing.js';

const WATCHED = /\b(?:issues|prs|pull requests|builds|ci)$|(?:issue|pr|构建)$/;
const ONE_WORD = /^[\w-]+$/;

/** "Pause", "run" and "delete" are said of many things, so the name has to be a routine's. */
export function readControl(
  phrase: Phrase,
  grammar: RoutineGrammar,
  names: string[] | undefined,
): ControlRequest | undefined {
  const bare = (name: Phrase) => name.cut(name.findAll(grammar.aroundName));
  const isKnown = (name: Phrase) => names?.some((known) => normalize(known) === bare(name).folded);

  const watched = groupIn(phrase, grammar.stopWatching, 'name');
  if (watched) {
    const isPlace = namesPlace(placesIn(watched)) || watched.has(WATCHED);
    const describes = { kind: 'watch', subject: watched.text } as const;
    if (watched.isEmpty || isPlace || isKnown(watched))
      return { kind: 'delete', ...naming(watched), describes };
  }
  if (phrase.has(grammar.reminder)) return undefined;

  for (const [kind, form] of grammar.controls) {
    const name = groupIn(phrase, form, 'name');
    if (!name) continue;
    // Little else is given a dry run by a one-word name.
    const mayBeKnown = isKnown(name) ?? (kind === 'dry_run' && name.has(ONE_WORD));
    const soundsLikeOne = [name, bare(name)].some((each) => each.has(grammar.routineName));
    if (!mayBeKnown && !soundsLikeOne) continue;
    const request = { kind, ...naming(bare(name)), describes: describedBy(bare(name), grammar) };
    if (kind !== 'move') return request;
    const time = groupIn(phrase, form, 'to');
    const to = time && wholeTime(time);
    if (to) return { ...request, to };
  }
  return undefined;
}

function naming(name: Phrase) {
  const { urls, repos, refersBack } = placesIn(name);
  return { name: name.text, urls, repos, refersBack };
}

function describedBy(name: Phrase, { kindWords }: RoutineGrammar): ControlRequest['describes'] {
  const kind = (['watch', 'brief'] as const).find((one) => name.has(kindWords[one]));
  return kind && { kind, subject: name.drop(kindWords[kind]).text };
}

/** One of the form's groups as it was typed, or undefined if the phrase has another form. */
function groupIn(phrase: Phrase, form: RegExp, group: 'name' | 'to'): Phrase | undefined {
  const match = form.exec(phrase.folded);
  if (!match) return undefined;
  const words = match.groups?.[group] ?? '';
  const start = phrase.folded.lastIndexOf(words);
  return phrase.slice(start, start + words.length).trim();
}
