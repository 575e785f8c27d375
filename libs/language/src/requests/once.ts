import type { Grammar } from './grammar.js';
import { Phrase } from './phrase.js';
import type { Change, Time } from './request.js';
import { findTime } from './times.js';

/** A longer clause is no command. */
const LONGEST = 300;

/** Words that keep a change to one occurrence of a repeat: "just this once", 「只改明天的」. */
export interface Once {
  day?: Time;
  isNext: boolean;
  /** The phrase without them. */
  rest: Phrase;
}

export function takeOnce(phrase: Phrase, grammar: Grammar, sentAt: number): Once | undefined {
  const spans = phrase.length > LONGEST ? [] : phrase.findAll(grammar.change.once);
  if (spans.length === 0) return undefined;
  const captured = [...phrase.folded.matchAll(new RegExp(grammar.change.once, 'gs'))].map(
    ({ groups = {} }) => groups,
  );
  const [day] = captured.flatMap(
    ({ day, dayFirst, dayAhead }) => day ?? dayFirst ?? dayAhead ?? [],
  );
  return {
    day: day === undefined ? undefined : findTime(Phrase.of(day), sentAt, { answer: true })?.time,
    isNext: captured.some(({ next }) => next !== undefined),
    rest: phrase.cut(spans),
  };
}

export function onlyOnce(change: Change, { day, isNext }: Once): Change {
  const { target } = change;
  const time = target.time ?? day;
  return { ...change, once: true, target: { ...target, time }, ...(isNext && { isNext }) };
}
