import type { Grammar } from './grammar.js';
import { Phrase } from './phrase.js';
import { THAT, type Reference } from './request.js';
import { findTime } from './times.js';
import { topicOf } from './topic.js';

/** No name of a reminder is longer. */
const LONGEST_REFERENCE = 300;

/** "that", "2", "the 3pm one", "all of tomorrow's", 「张三那个事」. */
export function readReference(words: Phrase, grammar: Grammar, sentAt: number): Reference {
  const { all, those, soonest, except, spared, other } = grammar.reference;
  const phrase = words.slice(0, LONGEST_REFERENCE).trim();

  const [, excepted] = except.exec(phrase.folded) ?? [];
  if (excepted) {
    const whole = readReference(phrase.drop(except), grammar, sentAt);
    return { ...whole, scope: 'all', except: readReference(Phrase.of(excepted), grammar, sentAt) };
  }

  const [, kept] = spared.exec(phrase.folded) ?? [];
  if (kept) {
    const named = readReference(phrase.drop(spared), grammar, sentAt);
    return { ...named, except: readReference(Phrase.of(kept), grammar, sentAt) };
  }
  if (phrase.has(other)) return { ...THAT, other: true };

  const positions = grammar.reference.positions(phrase.folded);
  if (positions.length > 0) return { ...THAT, positions };

  const found = findTime(phrase.drop(soonest), sentAt);
  const rest = found?.rest ?? phrase.drop(soonest);
  return {
    scope: rest.has(those) ? 'those' : rest.has(all) ? 'all' : 'one',
    positions: [],
    soonest: phrase.has(soonest),
    time: found?.time,
    topic: topicOf(rest.folded.replace(/(?:^| )'s\b/, '')),
  };
}

/** A request for a list is wordy, so only what is marked as its topic counts as one. */
export function readFilter(words: Phrase, grammar: Grammar, sentAt: number): Reference {
  const phrase = words.slice(0, LONGEST_REFERENCE);
  const found = findTime(phrase, sentAt);
  const { folded } = found?.rest ?? phrase;
  const topic = grammar.reference.listTopics.map((shape) => shape.exec(folded)?.[1]).find(Boolean);
  const soonest = phrase.has(grammar.reference.soonest);
  return {
    ...THAT,
    scope: 'all',
    soonest,
    time: found?.time,
    topic: soonest ? [] : topicOf(topic ?? ''),
  };
}
