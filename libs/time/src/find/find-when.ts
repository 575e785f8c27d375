import { phraseEnd } from '../grammar/neighbours.js';
import { phrasesIn, type Phrase } from '../grammar/phrases.js';
import { after, matches, words, type Rule } from '../grammar/rules.js';
import { tokenize, type Extent, type Token } from '../grammar/tokens.js';
import { without } from '../parts.js';
import type { Span, When } from '../when.js';
import { choose, isAttached, type Choice } from './choose.js';
import { expressionsOf } from './expressions.js';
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
  return { when: inContext(choice, tokens, verb), spans };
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
  timer|alarm|countdown|snooze|postpone|delay|push|计时|定时|闹钟|推迟|延迟|延后|顺延`);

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

const wakingCue = words('wake|get up|起床|叫醒');
const eventAhead = words('after|before|when|once|as soon as');
const eventBehind = after('后|前|时|时候');
const timeWord = words('time|时间');

/** What the words around the chosen time say about it. */
function inContext({ when, used }: Choice, tokens: Token[], verb: Verb | undefined): When {
  if (when.clocks) {
    if (used.some((one) => hasUnknownZone(tokens, one))) return { ...when, problem: 'unsupported' };
    return mentions(wakingCue, tokens) ? { ...when, waking: true } : when;
  }
  // "Tomorrow after the meeting" and 「明天开完会后提醒我」 do not mean 09:00.
  const waitsForEvent =
    used.some(({ next }) => matches(eventAhead, tokens, next)) ||
    (verb !== undefined &&
      matches(eventBehind, tokens, verb.first) &&
      used.every(({ next }) => next < verb.first));
  return waitsForEvent ? { ...when, loose: true } : when;
}

const notAPlace = words('the|a|to|about|that|for|on|in|is|its|some|this|next|of|every|each|and');
const timeWordBehind = after('时间');
const notAPlaceBehind = after('的时间|把时间|个时间|醒时间|议时间|会时间|下时间');

/** "3pm Lagos time", 「迪拜时间三点」. */
function hasUnknownZone(tokens: Token[], { first, next }: Extent): boolean {
  const isPlace = (at: number) => tokens[at]?.kind === 'word' && !matches(notAPlace, tokens, at);
  const endsInTime = (at: number) =>
    matches(timeWord, tokens, at) && matches(phraseEnd, tokens, at + 1);
  if (isPlace(next) && (endsInTime(next + 1) || (isPlace(next + 1) && endsInTime(next + 2))))
    return true;
  return (
    first >= 4 && matches(timeWordBehind, tokens, first) && !matches(notAPlaceBehind, tokens, first)
  );
}

function mentions(cue: Rule<unknown>, tokens: Token[]): boolean {
  return tokens.some(({ text }, at) => cue.starts.has(text) && matches(cue, tokens, at));
}
