import { after, matches, occursIn, notAfter } from '../grammar/guards.js';
import { phraseEnd } from '../grammar/neighbours.js';
import { means, words } from '../grammar/rules.js';
import type { Token } from '../grammar/tokens.js';
import type { When } from '../when.js';
import type { Choice } from './choose.js';
import type { Verb } from './verb.js';

const wakingCue = words(
  'wake me|wake us|wake up|wake-up|wakeup|woken|get up|get me up|起床|叫醒|喊醒',
);
const eventAhead = words('after|before|when|once|as soon as');
const eventBehind = after('后|前|时|时候');

/** What the words around the chosen time say about it. */
export function withSurroundings(
  { when, used }: Choice,
  text: string,
  tokens: Token[],
  verb: Verb | undefined,
): When {
  if (when.clocks) {
    const hasUnknownZone = used.some(
      ({ first, next }) =>
        isZoneAbbreviation(text, tokens[next]) ||
        isPlaceTime(tokens, next) ||
        followsPlaceTime(tokens, first),
    );
    if (hasUnknownZone) return { ...when, problem: 'unsupported' };
    return occursIn(wakingCue, tokens) ? { ...when, waking: true } : when;
  }
  // "Tomorrow after the meeting" and 「明天开完会后提醒我」 do not mean 09:00.
  const waitsForEvent =
    used.some(({ next }) => matches(eventAhead, tokens, next)) ||
    (verb !== undefined &&
      matches(eventBehind, tokens, verb.first) &&
      used.every(({ next }) => next < verb.first));
  return waitsForEvent ? { ...when, loose: true } : when;
}

/** "3pm NPT": capitals that end in T, in a message that is not all capitals. */
function isZoneAbbreviation(text: string, token: Token | undefined): boolean {
  if (token?.kind !== 'word') return false;
  return /^[A-Z]{2,4}T$/.test(text.slice(token.start, token.end)) && /[a-z]/.test(text);
}

const notAPlace = words('the|a|to|about|that|for|on|in|is|its|some|this|next|of|every|each|and');
const finalTime = means(true, words('time'), phraseEnd);

/** "3pm Lagos time", "3pm Cape Town time". */
function isPlaceTime(tokens: Token[], at: number): boolean {
  const isPlace = (index: number) =>
    tokens[index]?.kind === 'word' && !matches(notAPlace, tokens, index);
  if (!isPlace(at)) return false;
  return (
    matches(finalTime, tokens, at + 1) || (isPlace(at + 1) && matches(finalTime, tokens, at + 2))
  );
}

const placeTimeBehind = means(
  true,
  after('时间'),
  notAfter('的时间|把时间|个时间|下时间|,时间|提醒时间|会议时间|开会时间|开始时间|截止时间'),
);

/** 「迪拜时间三点」. */
function followsPlaceTime(tokens: Token[], at: number): boolean {
  const shortestPlaceTime = '迪拜时间'.length;
  return at >= shortestPlaceTime && matches(placeTimeBehind, tokens, at);
}
