import { isRepeat } from '@onduty/time';
import { readChange } from './change.js';
import { readCreate } from './create.js';
import type { Frame, Grammar } from './grammar.js';
import { grammarsFor, languageOf, languageOfText, withoutCourtesy } from './languages.js';
import { onlyOnce, takeOnce } from './once.js';
import type { Phrase } from './phrase.js';
import { readFilter } from './reference.js';
import { readRelay } from './relay.js';
import {
  changeThat,
  THAT,
  type Change,
  type Meaning,
  type Reader,
  type ReminderRequest,
} from './request.js';
import { readRewording } from './reword.js';
import { findTime, onlyTime, type FoundTime } from './times.js';
import { topicOf } from './topic.js';
import { isOnlyAsked } from './unread.js';
import type { Utterance } from './utterance.js';

const QUESTION_MARK = /\?\s*$/;
const HABIT = /(?:days|weekends)$(?<!\d days)|^(?:周末|双休日?|节假日)$/;

/** Reads words that hold at most one request. */
export function readClause(phrase: Phrase, source: Utterance, reader: Reader): ReminderRequest {
  for (const grammar of grammarsFor(phrase)) {
    const meaning = meaningOf(phrase, grammar, source.sentAt, reader);
    if (!meaning) continue;
    // A request's frame tells its language, whatever the names in it are written in.
    const language = meaning.kind === 'ok' ? languageOf(phrase) : grammar.language;
    return { ...meaning, phrase, source, language };
  }
  return { kind: 'fragment', phrase, source, language: languageOfText(phrase.text) };
}

function meaningOf(
  phrase: Phrase,
  grammar: Grammar,
  sentAt: number,
  reader: Reader,
): Meaning | undefined {
  const whole = phrase.trim();
  const body = withoutCourtesy(whole, grammar);
  const remark = grammar.remarks.find(([, shape]) => whole.has(shape) || body.has(shape));
  if (remark) return { kind: remark[0] };

  const edit =
    readRewording(body, grammar, sentAt) ??
    changingOnce(whole, grammar, sentAt) ??
    skipping(body, grammar, sentAt);
  if (edit) return edit;

  const corrects = whole.has(grammar.correction);
  const relay = readRelay(body, grammar, { sentAt, corrects, reader });
  if (relay) return relay;

  const frame = findFrame(body, grammar, sentAt);
  if (!frame) {
    const isCorrection = corrects || body.has(grammar.rejected);
    return isCorrection ? correction(body.drop(grammar.rejected), grammar, sentAt) : undefined;
  }

  const claimsDone = frame.act === 'acknowledge' || frame.act === 'report';
  if (claimsDone && phrase.has(QUESTION_MARK)) return undefined;

  switch (frame.act) {
    case 'create': {
      const create = readCreate(body, grammar, { sentAt, corrects });
      const isAsked = create.kind === 'create' && isOnlyAsked(phrase, grammar);
      return isAsked ? { ...create, unread: whole.text } : create;
    }
    case 'list':
      if (body.has(grammar.whole.reporting)) return undefined;
      return { kind: 'list', filter: readFilter(body, grammar, sentAt) };
    case 'report':
      return { kind: 'report', topic: topicOf((findTime(body, sentAt)?.rest ?? body).text) };
    case 'cancel':
    case 'acknowledge':
    case 'move':
    case 'snooze':
      return readChange(frame.act, body, grammar, { sentAt, loose: frame.fit === 'loose' });
    default:
      return { kind: frame.act };
  }
}

export function findFrame(body: Phrase, grammar: Grammar, sentAt: number): Frame | undefined {
  let search: { found: FoundTime | undefined } | undefined;
  return grammar.frames.find(({ shape, fit }) => {
    if (fit !== 'timed') return body.has(shape);
    search ??= { found: findTime(body, sentAt) };
    return search.found && withoutCourtesy(search.found.rest, grammar).has(shape);
  });
}

/** "Move it to 10, just this once", 「这次改到十点」. */
function changingOnce(whole: Phrase, grammar: Grammar, sentAt: number): Change | undefined {
  const once = takeOnce(whole, grammar, sentAt);
  const body = once && withoutCourtesy(once.rest, grammar);
  if (!body || body.isEmpty) return undefined;
  const frame = findFrame(body, grammar, sentAt);
  if (frame?.act === 'move' || frame?.act === 'cancel') {
    const loose = frame.fit === 'loose';
    return onlyOnce(readChange(frame.act, body, grammar, { sentAt, loose }), once);
  }
  const time = frame ? undefined : onlyTime(body, grammar, sentAt, { answer: true });
  const isMove = time?.when.clocks && !isRepeat(time.when);
  return isMove ? onlyOnce(changeThat({ verb: 'move', time: time.said }), once) : undefined;
}

/** "Skip tomorrow" leaves out one day, and "skip Fridays" changes the repeat. */
function skipping(body: Phrase, grammar: Grammar, sentAt: number): Meaning | undefined {
  const time = body.has(grammar.change.skip) && onlyTime(body, grammar, sentAt, { answer: false });
  if (!time || !time.when.except || isRepeat(time.when)) return undefined;
  const days = body.drop(grammar.change.skip);
  const named = onlyTime(days, grammar, sentAt, { answer: true });
  if (!named || isRepeat(named.when) || days.has(HABIT))
    return changeThat({ verb: 'move', time: time.said });
  return { ...changeThat({ verb: 'cancel' }), target: { ...THAT, time: named }, skips: true };
}

/** "Actually 4pm". */
function correction(body: Phrase, grammar: Grammar, sentAt: number): Meaning | undefined {
  const time = onlyTime(body, grammar, sentAt, { answer: true });
  if (!time || body.has(/^\d+$/)) return undefined;
  return changeThat({ verb: 'move', time: time.said });
}
