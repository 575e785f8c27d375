import type { EventData, Recipient } from '@onduty/events';
import { describeRhythm, type Rhythm } from '@onduty/policy';
import { clip } from '@onduty/speech';
import { describeDuration, describeInstant, describeRecurrence } from '@onduty/time';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';

const QUOTED_CHARACTERS = 200;

type Schedule = Pick<EventData<'commitment.made'>, 'dueAt' | 'recurrence'>;

/** The phrases of a person's language, and stored times as their clock shows them. */
export function wordsFor({ language, zone }: Recipient, now: number) {
  const phrases = language === 'zh' ? CHINESE : ENGLISH;
  const at = (instant: number) => describeInstant(instant, { now, zone, language });
  return {
    ...phrases,
    at,
    rhythm: (spec: Rhythm) => describeRhythm(spec, { now, zone, language }),
    lasting: (ms: number) => describeDuration(ms, language),
    when: ({ dueAt, recurrence }: Schedule): string => {
      const first = at(Date.parse(dueAt));
      if (!recurrence) return first;
      return phrases.reminder.repeating(describeRecurrence(recurrence, language, zone), first);
    },
  };
}

export type Words = ReturnType<typeof wordsFor>;

/** Enough of a description to know it by. */
export function shorten(text: string): string {
  return clip(text, QUOTED_CHARACTERS);
}

export function nameOf({ name, person }: Recipient): string {
  return name ?? person;
}
