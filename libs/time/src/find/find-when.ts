import { clauseEnd, matches, occursIn } from '../grammar/guards.js';
import { scanPhrases, type Phrase } from '../grammar/phrases.js';
import { words } from '../grammar/rules.js';
import { tokenize, type Extent, type Token } from '../grammar/tokens.js';
import { isElapsed, without } from '../parts.js';
import type { Span, When } from '../when.js';
import { choose, type Choice } from './choose.js';
import { expressionsOf } from './expressions.js';
import { leftOut } from './left-out.js';
import { fillsClause, isAttached, isInStatement } from './positions.js';
import { withSurroundings } from './surroundings.js';
import { findVerb, type Verb } from './verb.js';

export interface FoundWhen {
  when: When;
  spans: Span[];
  /** Words that bear on the time and were not understood. With them, it does not resolve. */
  unread?: Span;
  /** It is counted from an event: "10 minutes before the meeting". */
  isFromEvent: boolean;
}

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
): FoundWhen | undefined {
  const tokens = tokenize(text);
  const verb = findVerb(tokens, anchor);
  const phrases = phrasesNear(tokens, verb, answer);
  const lengths = phrases.filter(({ strength }) => strength === 'length');
  const expressions = expressionsOf(
    tokens,
    phrases.filter(({ strength }) => strength !== 'length'),
  ).filter(
    (one) =>
      one.firm ||
      answer ||
      (verb &&
        (isAttached(one, verb, tokens) ||
          isNamedDay(one.when) ||
          (one.when.count && fillsClause(tokens, one)))),
  );

  const hasTime = expressions.some(({ when }) => Object.keys(without(when, 'zone')).length > 0);
  const choice: Choice | undefined = hasTime
    ? withLasting(choose(tokens, expressions, verb), lengths, tokens, verb)
    : countdown(tokens, lengths, verb, answer);
  if (!choice) return undefined;

  const spans = choice.used.map((one) => spanOf(tokens, one)).sort((a, b) => a.start - b.start);
  const when = withSurroundings(choice, text, tokens, verb);
  const all = [...expressions, ...lengths.map((one) => ({ ...one, firm: false, isLength: true }))];
  const unread = when.problem ? undefined : leftOut(tokens, choice, all, verb);
  const isFromEvent = (choice.events ?? when.offset) !== undefined;
  if (!unread) return { when, spans, isFromEvent };
  return {
    when: { ...when, problem: 'unsupported' },
    spans,
    isFromEvent,
    unread: spanOf(tokens, unread),
  };
}

/** With the brackets around it, which would be left empty. */
function spanOf(tokens: Token[], { first, next }: Extent): Span {
  const opens = tokens[first - 1]?.text === '(';
  const closes = tokens[next]?.text === ')';
  const holdsOpening =
    tokens.slice(first, next).findLast(({ text }) => '()'.includes(text))?.text === '(';
  return {
    start: tokens[opens && closes ? first - 1 : first]?.start ?? 0,
    end: tokens[closes && (opens || holdsOpening) ? next : next - 1]?.end ?? 0,
  };
}

/** A festival or a lunar date, which may be the event that a reminder is counted from. */
function isNamedDay({ month, solarTerm }: When): boolean {
  return (month ?? solarTerm) !== undefined;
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
    const found = scanPhrases(tokens, from, to, answer);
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
  const isCued = lengths.length > 0 && (answer || occursIn(countdownCue, tokens));
  const length = lengths.find((one) => isCued || (verb && isAttached(one, verb, tokens)));
  if (!length) return undefined;
  // "Remind me for 3 days" goes on, where "a timer for 3 days" goes off.
  const goesOn = !isCued && length.role === 'for' && tokens[length.first - 1]?.text === 'me';
  return { when: goesOn ? { lasting: length.when.delay } : length.when, used: [length] };
}

const DAYS_IN = { ms: 0, day: 1, week: 7, month: 30, year: 365 };

/** "Every day for a week". In "every day, run for 10 minutes" the length is the subject's. */
function withLasting(choice: Choice, lengths: Phrase[], tokens: Token[], verb?: Verb): Choice {
  const { when, used } = choice;
  if (isElapsed(when) || when.offset) return choice;
  const isOfRepeat = (length: Phrase) => {
    const { months = 0, days = 0, workdays = 0, ms = 0 } = length.when.delay ?? {};
    const standsBy =
      used.some(({ first, next }) => next === length.first || first === length.next) ||
      fillsClause(tokens, length) ||
      (verb !== undefined && isAttached(length, verb, tokens));
    if (ms !== 0) return standsBy && when.repeat?.unit === 'ms';
    if (standsBy) return true;
    const outlastsPeriod = when.repeat && 30 * months + days + workdays > DAYS_IN[when.repeat.unit];
    const mayRepeat = outlastsPeriod ?? (when.from && matches(clauseEnd, tokens, length.next));
    return mayRepeat && !isInStatement(tokens, length, verb);
  };
  const length = lengths.find((one) => one.role === 'for' && isOfRepeat(one));
  return length
    ? { when: { ...when, lasting: length.when.delay }, used: [...used, length] }
    : choice;
}
