import { toInstant } from '@onduty/kernel';
import {
  describeDuration,
  durationOf,
  findWhen,
  isRepeat,
  localTime,
  type Span,
} from '@onduty/time';
import type { SaidTime } from './edits.js';
import type { Grammar } from './grammar.js';
import type { Phrase } from './phrase.js';
import type { Time } from './request.js';

/** Longer words are more than a time. */
const LONGEST_TIME = 100;

export interface FoundTime {
  time: Time;
  spans: Span[];
  /** The phrase without it. */
  rest: Phrase;
  /** Words that bear on it, and were not understood. */
  unread?: Phrase;
  /** It is counted from an event, whose own time stays in the words. */
  isFromEvent: boolean;
}

export function findTime(
  phrase: Phrase,
  sentAt: number,
  options?: { anchor?: number; answer?: boolean },
): FoundTime | undefined {
  const found = findWhen(phrase.text, options);
  if (!found) return undefined;
  const text = found.spans.map(({ start, end }) => phrase.text.slice(start, end)).join(' ');
  return {
    time: { when: found.when, said: { text, saidAt: toInstant(sentAt) } },
    spans: found.spans,
    rest: phrase.cut(found.spans),
    isFromEvent: found.isFromEvent,
    unread: found.unread && phrase.slice(found.unread.start, found.unread.end),
  };
}

/** The time that a phrase consists of. As an `answer`, a bare "3" is one. */
export function onlyTime(
  phrase: Phrase,
  grammar: Grammar,
  sentAt: number,
  { answer }: { answer: boolean },
): Time | undefined {
  if (phrase.length > LONGEST_TIME) return undefined;
  const whole = phrase.trim();
  const unpadded = phrase.dropOpening(grammar.answerPadding);
  for (const words of unpadded.length < whole.length ? [whole, unpadded] : [whole]) {
    const found = findTime(words, sentAt, { answer });
    if (found?.rest.dropOpening(grammar.answerPadding).isEmpty) return found.time;
  }
  return undefined;
}

/** Reads stored words again. A later grammar may no longer understand them. */
export function reparse(said: SaidTime): Time | undefined {
  const found = findWhen(said.text, { answer: true });
  return found && { when: found.when, said };
}

/** Of "an hour", but not of "every hour". */
export function durationIn({ when }: Time): number | undefined {
  return isRepeat(when) ? undefined : durationOf(when);
}

/** "15:00". */
export function timeOfDayOf(instant: number, zone: string): string {
  const { minuteOfDay } = localTime(instant, zone);
  return [Math.floor(minuteOfDay / 60), minuteOfDay % 60]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
}

/** The time that a duration stands for, as if it had been said. A negative one points back. */
export function timeAfter(durationMs: number, sentAt: number): Time | undefined {
  const length = describeDuration(durationMs, 'en');
  const text = durationMs < 0 ? `${length} earlier` : `in ${length}`;
  return reparse({ text, saidAt: toInstant(sentAt) });
}
