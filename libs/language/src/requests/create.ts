import { durationOf, findWhen, type Span } from '@onduty/time';
import { Chase } from './edits.js';
import type { Grammar } from './grammar.js';
import { withoutCourtesy } from './languages.js';
import { closeUp, normalize, Phrase } from './phrase.js';
import { changeThat, type Change, type Create } from './request.js';
import { findTime, durationIn, onlyTime, timeAfter } from './times.js';
import { unreadIn } from './unread.js';

/** A request for a new reminder. With only "until I confirm" in it, it is about an existing one. */
export function readCreate(
  clause: Phrase,
  grammar: Grammar,
  { sentAt, corrects }: { sentAt: number; corrects: boolean },
): Create | Change {
  const { create } = grammar;
  const { chase, rest: phrase } = takeChase(clause, grammar);
  const { time, description, timeless, unread } = takeTime(phrase, grammar, sentAt);

  // The verb of a chase has been cut out of the rest: "why do you keep reminding me".
  const unreadChase = chase && unreadIn(clause, undefined, grammar)?.trim().text;

  if (chase && !time && description === '') return changeThat({ verb: 'chase', chase });
  // "Every ten minutes until I confirm" starts ten minutes from now.
  const first = time ?? (chase?.everyMs ? timeAfter(chase.everyMs, sentAt) : undefined);
  const isPutOff = time !== undefined && create.later.test(normalize(time.said.text));
  const saysAgain = isPutOff || phrase.has(create.again) || timeless.has(create.again);
  const isBare = description === '' && timeless.has(create.personal);
  return {
    kind: 'create',
    description,
    times: first && !isPutOff ? [first] : [],
    chase,
    conditional: timeless.has(create.condition),
    again: saysAgain ? 'said' : isBare ? 'possible' : 'no',
    afterRemark: saysAgain && endsInBareRequest(timeless, grammar),
    corrects,
    unread: unread ?? unreadChase,
  };
}

function endsInBareRequest(timeless: Phrase, grammar: Grammar): boolean {
  const lastClause = timeless.slice(timeless.folded.lastIndexOf(',') + 1);
  return lastClause.has(grammar.create.request) && describe(lastClause, grammar) === '';
}

function takeTime(phrase: Phrase, grammar: Grammar, sentAt: number) {
  const { request, pronoun, statement } = grammar.create;
  const found = findTime(phrase, sentAt, { anchor: phrase.find(request)?.start ?? 0 });
  const timeless = found?.rest ?? phrase;
  const completesStatement = ({ start }: Span) =>
    statement && phrase.slice(0, start).has(statement);
  const cutOut = found?.spans.filter((span) => !completesStatement(span));
  const words = describe(cutOut ? phrase.cut(cutOut) : phrase, grammar);

  // In "count down 10 minutes" nothing but its place marks the time.
  const bare = found ? undefined : onlyTime(Phrase.of(words), grammar, sentAt, { answer: true });
  const unmarked = bare && durationIn(bare) ? bare : undefined;
  const description = unmarked || pronoun.test(normalize(words)) ? '' : words;
  const unread = unreadIn(phrase, found, grammar)?.trim().text;
  return { time: found?.time ?? unmarked, description, timeless, unread };
}

/** The person's own words: what is left around the request, once its time is gone. */
function describe(timeless: Phrase, grammar: Grammar): string {
  const { request, before } = grammar.create;
  const phrase = withoutCourtesy(timeless, grammar);
  const span = phrase.find(request);
  if (!span) return asDescription(phrase, grammar);

  const lead = phrase.slice(0, span.start).dropOpening(before.opening).dropEnding(before.ending);
  const tail = asDescription(phrase.slice(span.end), grammar);
  if (lead.has(grammar.whole.label)) return tail;
  if (lead.isEmpty || tail === '' || grammar.create.pronoun.test(tail)) return lead.text || tail;
  return closeUp([lead.text, grammar.comma, tail]);
}

/** Words that follow a request, or stand for a description by themselves: "to call Sam". */
export function asDescription(phrase: Phrase, { create: { after }, courtesy }: Grammar): string {
  return phrase.dropEnding(courtesy.ending).dropOpening(after.opening).dropEnding(after.ending)
    .text;
}

export function takeChase(phrase: Phrase, grammar: Grammar): { chase?: Chase; rest: Phrase } {
  if (!phrase.has(grammar.chase.until) && !phrase.has(grammar.chase.insistence))
    return { rest: phrase };

  const until = phrase.find(grammar.chase.until);
  const request = phrase.find(grammar.chase.request);
  const pace = phrase.findAll(grammar.chase.pace).at(-1);
  const everyMs = pace && intervalOf(phrase.slice(pace.start, pace.end));
  const spans = [until, request, everyMs ? pace : undefined].filter((span) => span !== undefined);
  return { chase: everyMs ? { everyMs } : {}, rest: phrase.cut(spans) };
}

function intervalOf(pace: Phrase): number | undefined {
  const found = findWhen(pace.text);
  const everyMs = found && durationOf(found.when);
  return everyMs && Chase.safeParse({ everyMs }).success ? everyMs : undefined;
}
