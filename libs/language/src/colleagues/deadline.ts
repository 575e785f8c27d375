import { findWhen, isRepeat, resolveEach } from '@onduty/time';
import { Phrase } from '../requests/phrase.js';
import { wholeTime } from '../routines/timing.js';
import type { ColleagueContext, Deadline } from './request.js';

/**
 * The time in a phrase, and the words around it. `deadline` is absent if there is no time, and the
 * whole is undefined if there is one that is not clear.
 */
export function takeDeadline(
  phrase: Phrase,
  context: ColleagueContext,
): { deadline?: Deadline; rest: Phrase } | undefined {
  const first = takeTime(phrase);
  if (!first) return { rest: phrase };
  // "Every workday, collect them by 10" has its time in two places.
  const second = first.repeats ? takeTime(first.rest) : undefined;
  const when = wholeTime(Phrase.of([...first.words, ...(second?.words ?? [])].join(' ')));
  const [resolution, ...others] = when ? resolveEach(when, context) : [];
  if (resolution?.kind !== 'at' || others.length > 0) return undefined;
  const { dueAt, recurrence } = resolution;
  return { deadline: { dueAt, recurrence }, rest: (second ?? first).rest };
}

function takeTime(phrase: Phrase) {
  const found = findWhen(phrase.text);
  if (!found || found.unread) return undefined;
  const words = found.spans.map(({ start, end }) => asMoment(phrase.text.slice(start, end)));
  return { words, repeats: isRepeat(found.when), rest: phrase.cut(found.spans) };
}

/** For a reminder, "within an hour" and 「十点前」 are vague. For a deadline they are its end. */
function asMoment(words: string): string {
  return words
    .replace(/^within /i, 'in ')
    .replace(/^before /i, 'by ')
    .replace(/[之以]?内$/, '后')
    .replace(/[之以]?前$/, '');
}
