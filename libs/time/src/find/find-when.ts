import { mentions } from '../grammar/guards.js';
import { phrasesIn, type Phrase } from '../grammar/phrases.js';
import { words } from '../grammar/rules.js';
import { tokenize, type Token } from '../grammar/tokens.js';
import { without } from '../parts.js';
import type { Span, When } from '../when.js';
import { choose, isAttached, type Choice } from './choose.js';
import { withoutExceptedDays } from './exceptions.js';
import { expressionsOf } from './expressions.js';
import { areExceptionsPlain } from './plain-exceptions.js';
import { withSurroundings } from './surroundings.js';
import { findVerb, type Verb } from './verb.js';

export interface FindOptions {
  /** The offset of the reminding verb. Without it, the first common one is taken. */
  anchor?: number;
  /** The text is known to be a time, so a bare "3" or "10 min" counts. */
  answer?: boolean;
}

/** Finds the time in a chat sentence. Cutting out the spans leaves the person's other words. */
export function findWhen(
  text: string,
  { anchor, answer = false }: FindOptions = {},
): { when: When; spans: Span[] } | undefined {
  const tokens = tokenize(text);
  const verb = findVerb(tokens, anchor);
  const phrases = phrasesNear(tokens, verb, answer);
  const lengths = phrases.filter(({ strength }) => strength === 'length');
  const expressions = expressionsOf(
    tokens,
    phrases.filter(({ strength }) => strength !== 'length'),
  ).filter((one) => one.firm || answer || (verb && isAttached(one, verb, tokens)));

  const hasTime = expressions.some(({ when }) => Object.keys(without(when, 'zone')).length > 0);
  const choice = hasTime
    ? withLasting(choose(tokens, expressions, verb), lengths)
    : countdown(tokens, lengths, verb, answer);
  if (!choice) return undefined;

  const spans = choice.used
    .map(({ first, next }) => ({
      start: tokens[first]?.start ?? 0,
      end: tokens[next - 1]?.end ?? 0,
    }))
    .sort((a, b) => a.start - b.start);
  const when = withoutExceptedDays(withSurroundings(choice, text, tokens, verb));
  const isUnsupported = when.repeat !== undefined && !areExceptionsPlain(tokens, phrases);
  return { when: isUnsupported ? { ...when, problem: 'unsupported' } : when, spans };
}

/** In a long text, a time counts only within this many tokens of the start, the end or the verb. */
const REACH = 120;
/** Reading starts this much earlier, so that it never joins a phrase in the middle. */
const RUN_UP = 30;

function phrasesNear(tokens: Token[], verb: Verb | undefined, answer: boolean): Phrase[] {
  const phrases: Phrase[] = [];
  let readTo = 0;
  for (const centre of [0, verb?.first ?? 0, tokens.length]) {
    const from = Math.max(readTo, centre - REACH - RUN_UP);
    const to = Math.min(tokens.length, centre + REACH);
    const found = phrasesIn(tokens, from, to, answer);
    phrases.push(
      ...(from === readTo ? found : found.filter(({ first }) => first >= from + RUN_UP)),
    );
    readTo = Math.max(readTo, to, found.at(-1)?.next ?? 0);
  }
  return phrases;
}

const countdownCue = words(`
  timer|alarm|countdown|count down|snooze|postpone|delay|push|计时|定时|闹钟|推迟|延迟|延后|顺延`);

/** "10 minutes" is a time for a timer or a snooze, but not in "run for 10 minutes". */
function countdown(tokens: Token[], lengths: Phrase[], verb: Verb | undefined, answer: boolean) {
  const isCued = lengths.length > 0 && (answer || mentions(countdownCue, tokens));
  const length = lengths.find((one) => isCued || (verb && isAttached(one, verb, tokens)));
  return length && { when: length.when, used: [length] };
}

/** "Every day for a week". In "every day, run for 10 minutes" the length is the subject's. */
function withLasting(choice: Choice, lengths: Phrase[]): Choice {
  if (!choice.when.repeat) return choice;
  const isInterval = choice.when.repeat.unit === 'ms';
  const length = lengths.find(
    ({ role, when, first }) =>
      role === 'for' &&
      (when.delay?.ms === 0 || (isInterval && choice.used.some(({ next }) => next === first))),
  );
  if (!length) return choice;
  return { when: { ...choice.when, lasting: length.when.delay }, used: [...choice.used, length] };
}
