import { hasDate, isRepeat, type Span } from '@onduty/time';
import type { Grammar } from './grammar.js';
import { grammarsFor, withoutCourtesy } from './languages.js';
import { Phrase } from './phrase.js';
import { asksForMore } from './plain.js';
import type { ReminderRequest } from './request.js';
import { findTime, type FoundTime } from './times.js';

// A rule acts only on a message that it has read whole. Each word has to be the request, its time,
// a courtesy, the reminder's own text, or a remark that bears on none of them.

const PAUSE = /[,;!?\n]|[.:](?![\da-z/])|(?<=[^ -~])[.:]/;
const OPEN_QUOTE = /["“「『`]\s*$/;
/** What lies further in is something pasted, and so the reminder's own text. */
const LONGEST_REQUEST = 600;

/** A request for a reminder, taken apart. None of the parts holds its time. */
interface Parts {
  /** The clauses before the request's own. */
  context: Phrase;
  /** What stands before the request in its clause. */
  lead: Phrase;
  request: Phrase;
  /** What stands after it there. */
  tail: Phrase;
  later: Phrase[];
  /** Without a time nothing is set yet, and other words may be what stands in for one. */
  isTimed: boolean;
  isFromEvent: boolean;
  timeEndsLead: boolean;
  timeComesFirst: boolean;
}

/** The words of a request for a reminder that nothing accounts for, if there are any. */
export function unreadIn(
  phrase: Phrase,
  found: FoundTime | undefined,
  grammar: Grammar,
): Phrase | undefined {
  const request = phrase.find(grammar.create.request);
  if (!request) return found?.unread;
  if (phrase.slice(0, request.start).has(OPEN_QUOTE)) return phrase;

  const parts = partsOf(phrase, request, found, grammar);
  if (quotesWhatFollows(parts.context, grammar, parts.isFromEvent)) return parts.context;
  if (addressesAnother(parts, grammar)) return parts.context;
  if (!isRequest(parts, grammar)) return parts.lead.isEmpty ? phrase : parts.lead;
  return found?.unread ?? unreadAfter(parts, grammar);
}

function partsOf(
  phrase: Phrase,
  request: Span,
  found: FoundTime | undefined,
  grammar: Grammar,
): Parts {
  const spans = found?.spans ?? [];
  const timeless = (start: number, end: number) =>
    phrase.slice(start, end).cut(within(spans, start, end));
  const start = phrase.slice(0, request.start).findAll(PAUSE).at(-1)?.end ?? 0;
  const clauses = clausesOf(timeless(request.end, request.end + LONGEST_REQUEST));
  const endsClause = phrase.slice(request.end).has(/^\s*[,:]/);
  const comesFirst = ({ start: at }: Span) =>
    at < request.start || (grammar.language === 'en' && at <= request.end + 1);

  return {
    context: phrase.slice(0, timeless(0, start).isEmpty ? 0 : start),
    lead: timeless(start, request.start),
    request: phrase.slice(request.start, request.end),
    tail: (endsClause ? undefined : clauses[0]) ?? Phrase.of(''),
    later: clauses.slice(1),
    isTimed: found !== undefined && !found.time.when.loose,
    isFromEvent: found?.isFromEvent ?? false,
    timeEndsLead: spans.some(
      ({ end }) => end <= request.start && phrase.slice(end, request.start).trim().isEmpty,
    ),
    timeComesFirst: spans.some(comesFirst),
  };
}

function within(spans: Span[], start: number, end: number): Span[] {
  return spans
    .filter((span) => span.end > start && span.start < end)
    .map((span) => ({ start: Math.max(0, span.start - start), end: span.end - start }));
}

function clausesOf(words: Phrase): Phrase[] {
  let start = 0;
  const clauses = words.findAll(PAUSE).map(({ end }) => words.slice(start, (start = end)));
  return [...clauses, words.slice(start)].filter((clause) => !clause.trim().isEmpty);
}

/** "Translate this:", "my wife said,". */
function quotesWhatFollows(words: Phrase, grammar: Grammar, isEvent = false): boolean {
  const { label, reporting } = grammar.whole;
  const said = withoutCourtesy(words, grammar);
  if (said.isEmpty || said.has(label)) return false;
  return said.has(reporting) || (words.has(/:\s*$/) && !isEvent);
}

/** "Sam, remind me at 4 to sign". The employee's own name is gone by now. */
function addressesAnother({ context, tail }: Parts, grammar: Grammar): boolean {
  const { label, name } = grammar.whole;
  const said = withoutCourtesy(context, grammar);
  return !tail.isEmpty && said.has(name) && !said.has(label);
}

/** Whether the clause tells the employee to remind, and does not just speak of reminding. */
function isRequest(parts: Parts, grammar: Grammar): boolean {
  const { whole, create } = grammar;
  const { request, tail, isTimed } = parts;
  const lead = withoutCourtesy(parts.lead, grammar);
  if (lead.has(whole.condition)) return !lead.has(whole.reporting);

  const isNoun = request.has(whole.noun);
  const rest = lead.dropOpening(create.before.opening).dropEnding(create.before.ending);
  if (rest.has(whole.reporting) || rest.has(whole.notAsking)) return false;
  if (!isTimed) return true;
  if (isNoun) {
    const isAlone =
      tail.isEmpty ||
      parts.isFromEvent ||
      tail.has(create.purpose) ||
      (lead.isEmpty && request.has(whole.alsoVerb));
    return lead.has(whole.setsOne) || (lead.has(whole.namesOne) && isAlone);
  }
  if (rest.isEmpty || parts.lead.has(whole.turnsToRequest)) return true;
  // What comes first is then the event: "the meeting is at 3 remind me", 「开会前十分钟提醒我」.
  const startsAfresh = parts.timeEndsLead && grammar.language === 'en';
  return startsAfresh || parts.isFromEvent || (grammar.language === 'zh' && tail.isEmpty);
}

function unreadAfter(parts: Parts, grammar: Grammar): Phrase | undefined {
  const { whole } = grammar;
  const { tail, isTimed, timeComesFirst } = parts;
  const own = withoutCourtesy(tail, grammar);
  if (own.has(whole.aboutTheRequest)) return tail;
  if (isTimed && !timeComesFirst && own.has(whole.asksToRecall)) return tail;
  const modifier = isTimed && !parts.isFromEvent ? tail.trim().find(whole.modifier) : undefined;
  if (modifier) return tail.trim().slice(modifier.start, modifier.end);

  if (isTimed && own.has(whole.dangling)) return tail;
  return parts.later.find((clause) => withoutCourtesy(clause, grammar).has(whole.secondThought));
}

/** In Chinese a question is no request, unless it is put politely or is the reminder's own. */
export function isOnlyAsked(whole: Phrase, grammar: Grammar): boolean {
  return whole.has(/\?\s*$/) && !whole.has(grammar.whole.asksPolitely);
}

/** Words beside a request that ask for nothing and do not bear on it: "it has been a long day". */
export function isRemark(words: ReminderRequest, beside: ReminderRequest): boolean {
  const { phrase, source } = words;
  const [grammar] = grammarsFor(phrase);
  const { whole } = grammar;
  const said = withoutCourtesy(phrase, grammar);
  if (words.kind === 'unread' || asksForMore(words) || quotesWhatFollows(phrase, grammar))
    return false;
  if ([whole.condition, whole.secondThought].some((shape) => said.has(shape))) return false;
  const time = findTime(said, source.sentAt)?.time.when;
  if (!time || time.except) return !time;
  // "I'm in Tokyo next week. Remind me at 9" leaves the day in doubt.
  return (
    hasOwnDay(beside) ||
    (time.relativeDay ?? 1) <= 0 ||
    !(hasDate(time) || isRepeat(time) || time.zone)
  );
}

function hasOwnDay(request: ReminderRequest): boolean {
  if (request.kind === 'create') return request.times.some(({ when }) => hasDate(when));
  const isForOneDay = request.kind === 'change' && (request.skips ?? request.once);
  return !isForOneDay || request.target.time !== undefined;
}
