import type { Edit } from './edits.js';
import type { Grammar, Verb } from './grammar.js';
import { Phrase } from './phrase.js';
import { readReference } from './reference.js';
import type { Change, Time } from './request.js';
import { findTime, durationIn, onlyTime } from './times.js';

/** A command is short. Only this much of a longer text is searched for its parts. */
const LONGEST_COMMAND = 300;
/** The new time ends the command, so it follows one of the last few linking words. */
const LINKS_TRIED = 3;

/** A request to cancel, acknowledge, move or snooze. */
export function readChange(
  verb: Verb,
  clause: Phrase,
  grammar: Grammar,
  { sentAt, loose }: { sentAt: number; loose: boolean },
): Change {
  const whole = clause.slice(0, LONGEST_COMMAND);
  const possessives = whole.findAll(grammar.change.possessive);
  const phrase = possessives.length > 0 ? whole.cut(possessives) : whole;
  const { edit, name } = readEdit(verb, phrase, grammar, sentAt);
  const target = readReference(withOldTime(name), grammar, sentAt);
  return {
    kind: 'change',
    edit,
    target,
    answersDelivery:
      verb === 'snooze' || verb === 'acknowledge' || phrase.has(grammar.change.silence),
    ...(verb === 'cancel' && phrase.has(grammar.change.skip) && { skips: true }),
    ...(possessives.length > 0 && { once: true }),
    tentative: loose && !name.has(grammar.reference.naming) && target.topic.length > 0,
  };
}

function readEdit(
  verb: Verb,
  phrase: Phrase,
  grammar: Grammar,
  sentAt: number,
): { edit: Edit; name: Phrase } {
  const { verbs, earlier, later } = grammar.change;
  if (verb === 'cancel' || verb === 'acknowledge') {
    return { edit: { verb }, name: phrase.drop(verbs[verb]) };
  }

  const words = verb === 'snooze' ? withMinutes(phrase) : phrase;
  const { name, time } = splitAtNewTime(words, verbs[verb], grammar, sentAt);
  const durationMs = time && durationIn(time);
  const sign = phrase.has(earlier) ? -1 : phrase.has(later) ? 1 : 0;
  if (verb === 'move' && durationMs && sign !== 0) {
    return { edit: { verb: 'shift', byMs: sign * Math.round(Math.abs(durationMs)) }, name };
  }
  return { edit: { verb, time: time?.said }, name };
}

/** In "move it from 3 to 5", the reminder is the one at 3. */
function withOldTime(name: Phrase): Phrase {
  return Phrase.of(name.text.replace(/\bfrom (?=\d\d?$)/i, 'at '));
}

/** "Snooze 15" means minutes. */
function withMinutes(phrase: Phrase): Phrase {
  return phrase.has(/^snooze (?:it )?(?:for )?\d+$/) ? Phrase.of(`${phrase.text} minutes`) : phrase;
}

/** Either part may hold a time ("the 3pm one to 4pm"), so the word between them decides. */
function splitAtNewTime(
  phrase: Phrase,
  verb: RegExp,
  grammar: Grammar,
  sentAt: number,
): { name: Phrase; time?: Time } {
  const { destination, amount, direction } = grammar.change;
  const plain = (words: Phrase) => words.cut(words.findAll(direction));

  for (const link of [destination, amount].flatMap((word) =>
    phrase.findAll(word).slice(-LINKS_TRIED),
  )) {
    const time = onlyTime(plain(phrase.slice(link.end)), grammar, sentAt, { answer: true });
    if (time) return { name: plain(phrase.slice(0, link.start).drop(verb)), time };
  }

  const rest = plain(phrase.drop(verb));
  const time = onlyTime(rest, grammar, sentAt, { answer: true });
  if (time && !rest.has(/^\d+$/)) return { name: Phrase.of(''), time };

  // In "move the 3pm one" the time is part of the name.
  const found = findTime(rest, sentAt, { anchor: rest.length });
  const isLast = found?.spans.at(-1)?.end === rest.length;
  return found && isLast ? { name: found.rest, time: found.time } : { name: rest };
}
